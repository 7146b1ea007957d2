/**
 * Health checks, and the watchdog that raises the hub's own alerts and updates the gauges for Prometheus. A new alert
 * condition goes in {@code AlertRules}, and a new gauge in {@code StatusGauges}.
 */
package dev.barid.monitoring;

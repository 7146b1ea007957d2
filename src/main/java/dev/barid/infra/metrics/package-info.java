/**
 * Counters and timers, for each node (Prometheus) and summed over all nodes (the console and the admin API). A new one
 * is a constant of {@code Metric}, recorded through {@code ClusterMetrics}.
 */
package dev.barid.infra.metrics;

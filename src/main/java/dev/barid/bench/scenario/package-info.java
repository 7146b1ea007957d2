/**
 * The load tests. A new one is a method of {@code LimitScenarios} or {@code SpeedScenarios} that returns its figures,
 * and an entry in {@code Scenarios}.
 */
package dev.barid.bench.scenario;

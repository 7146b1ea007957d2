/**
 * The load tests. A new test is a method of {@code LimitScenarios}, {@code SpeedScenarios} or {@code TrackingScenarios}
 * that returns its figures, and an entry in {@code Scenarios}.
 */
package dev.barid.bench.scenario;

/**
 * The load tests. A new test is a method that returns its figures, such as those of {@code CampaignScenarios} and
 * {@code LimitScenarios}, and an entry in {@code Scenarios}.
 */
package dev.barid.bench.scenario;

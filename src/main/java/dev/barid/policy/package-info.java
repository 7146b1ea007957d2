/**
 * Pure rules that decide whether a delivery may be sent now: consent, expiry, countries, quiet hours and quotas. A new
 * rule is an entry in the list {@code SendPolicy.RULES}. It reads a {@code SendCandidate} and returns a {@code
 * SuppressionReason}, which {@code delivery.StatusReason} maps to the code that the API shows.
 */
package dev.barid.policy;

/**
 * Whether an account can take work now: its circuit breaker, pauses by operators and by incidents,
 * and the probes that find out when it has recovered.
 */
package dev.barid.account.health;

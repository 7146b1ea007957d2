/**
 * Fault injection: the faults that can be set, the gate that applies them to a call, and delayed or dropped replies. A
 * new fault is a component of {@code Faults} and a key in {@code FaultsJson}.
 */
package dev.barid.simulator.core.faults;

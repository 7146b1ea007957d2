/**
 * Simulates an invented SMS gateway, which the example account of {@code kind: http} describes. It is the smallest
 * provider, and so the example to copy for a new simulator.
 */
package dev.barid.simulator.regional;

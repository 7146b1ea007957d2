/**
 * The provider simulator's entry point. Each provider is a subpackage with a {@code SimulatorPlugin} and a line in
 * {@code META-INF/services}; a new one changes nothing here. No class of the simulator uses the hub's code.
 */
package dev.barid.simulator;

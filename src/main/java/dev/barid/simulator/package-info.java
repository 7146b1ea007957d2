/**
 * The provider simulator's entry point. Each provider is a subpackage with a {@code SimulatorPlugin} and a line in
 * {@code META-INF/services}; a new provider changes nothing here. The simulator uses none of the hub's code.
 */
package dev.barid.simulator;

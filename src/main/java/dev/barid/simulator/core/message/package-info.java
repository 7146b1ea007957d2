/**
 * What the simulators of SMS, e-mail and push share. A new one extends {@code HttpMessageSimulator}, {@code
 * PushSimulator} or, for another protocol, {@code MessageSimulator}.
 */
package dev.barid.simulator.core.message;

/**
 * What the simulators of SMS, e-mail and push share. A new simulator extends {@code HttpMessageSimulator},
 * {@code PushSimulator} or, for another protocol, {@code MessageSimulator}.
 */
package dev.barid.simulator.core.message;

/**
 * What the simulators of tracking providers share: parcels, scans, charges and pushes. A new simulator extends
 * {@code HttpTrackingSimulator}.
 */
package dev.barid.simulator.core.tracking;

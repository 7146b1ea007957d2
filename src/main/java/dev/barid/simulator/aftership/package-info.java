/**
 * Simulates AfterShip's Tracking API and its signed pushes. A new endpoint is a constant of {@code AfterShipEndpoint}
 * and a case in {@code AfterShipSimulator}.
 */
package dev.barid.simulator.aftership;

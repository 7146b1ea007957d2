/**
 * Simulates 17TRACK's Tracking API and its signed pushes. {@code Track17Simulator} routes each request to an endpoint's
 * class; a new endpoint is one more case there.
 */
package dev.barid.simulator.track17;

/**
 * The provider of the scenarios that go flat out, and the HTTP client that it shares with the load. Both run on the
 * hub's cores, so they do as little as they can, and leave checking requests to the simulator.
 */
package dev.barid.bench.mock;

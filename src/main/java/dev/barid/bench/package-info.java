/**
 * {@code barid bench}: starts a hub, runs the scenarios against it and writes the report. This package and those below
 * it ship in {@code barid-bench.jar}, so no other package may use them.
 */
package dev.barid.bench;

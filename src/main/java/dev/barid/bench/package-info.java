/**
 * {@code barid bench}: runs the scenarios, each against a hub of its own, and writes the report. This package
 * and those below it ship in {@code barid-bench.jar}, so no other package may use them.
 */
package dev.barid.bench;

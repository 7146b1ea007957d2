/**
 * What the scenarios run on: the hub's process, its home and database, and the load generators. A new kind of request
 * goes in {@code LoadGenerator}, and a new kind of account in {@code BenchAccount}.
 */
package dev.barid.bench.rig;

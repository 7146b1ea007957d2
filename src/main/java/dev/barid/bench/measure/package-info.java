/**
 * What the bench measures: the calls that reach the provider, their latencies, and figures with their targets. A new
 * statistic over calls goes in {@code Arrivals}.
 */
package dev.barid.bench.measure;

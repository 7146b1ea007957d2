/**
 * Erases one person's data on request: some at once, and the rest in background runs. A new table with personal data
 * needs a stage in {@code ErasureRun} and {@code ErasureStages}.
 */
package dev.barid.retention.erasure;

/**
 * Archives and removes data that is older than the retention period. A new table gets a sweep in {@code TableSweeps}.
 * Erasing one person is in {@code erasure}.
 */
package dev.barid.retention;

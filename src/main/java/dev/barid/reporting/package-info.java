/**
 * Counts of deliveries by hour and day, rolled up from the changes that {@code delivery} appends. A new way to group
 * them is a {@code ReportDimension}.
 */
package dev.barid.reporting;

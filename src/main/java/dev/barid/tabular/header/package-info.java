/**
 * Finds the header among the first rows of a CSV file or a sheet, and matches cells to it. Rules about titles, repeated
 * headers and lists without a header go here.
 */
package dev.barid.tabular.header;

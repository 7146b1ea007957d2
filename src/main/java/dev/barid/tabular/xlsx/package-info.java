/**
 * Streams a workbook from its zip archive, with its shared strings on disk. Each part of the archive that is read has a
 * class here.
 */
package dev.barid.tabular.xlsx;

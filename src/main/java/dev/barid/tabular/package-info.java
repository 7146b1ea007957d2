/**
 * Reads CSV, TSV, xlsx and JSON Lines as rows, in bounded memory. Start at {@code TableReader}. A new file format gets
 * a subpackage, and is detected here.
 */
package dev.barid.tabular;

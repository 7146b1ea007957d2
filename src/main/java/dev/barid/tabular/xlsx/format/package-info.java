/**
 * Shows a cell's stored number as its number format says. A new format code is parsed in {@code FormatSection}, and
 * written in {@code NumberPattern} or {@code DatePattern}.
 */
package dev.barid.tabular.xlsx.format;

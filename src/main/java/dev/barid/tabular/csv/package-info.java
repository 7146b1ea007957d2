/**
 * Splits lines into rows with Commons CSV, and recovers from stray quotes. Rules about separators and quoting go here.
 */
package dev.barid.tabular.csv;

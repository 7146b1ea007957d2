/**
 * Reads CSV and JSON Lines from lines of bounded length. Rules about encodings, separators, quoting and the text around
 * a table go here.
 */
package dev.barid.tabular.text;

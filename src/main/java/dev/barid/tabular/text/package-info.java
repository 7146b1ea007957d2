/**
 * Decodes a text file into lines of bounded length, for CSV and JSON Lines. Rules about encodings and about the text
 * around a table go here.
 */
package dev.barid.tabular.text;

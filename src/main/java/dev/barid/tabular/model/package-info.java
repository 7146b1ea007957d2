/**
 * Columns, cells and rows, and the limits and errors that all file formats share. A rule that holds for a cell in any
 * format goes here.
 */
package dev.barid.tabular.model;

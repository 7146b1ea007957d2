/**
 * What all file formats share: columns, cells and rows, finding the header and matching cells to it, and the limits and
 * errors. A rule that holds in any format goes here.
 */
package dev.barid.tabular.model;

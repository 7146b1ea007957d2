/**
 * The console's pages, with a package for each tab. A new page is a {@code ConsolePage} bean in its tab's package, and a
 * new tab is a new package and a line in {@code Tab}. {@code ActionsPage} is the smallest example.
 */
package dev.barid.console.pages;

/**
 * The tab Search, and the pages of a notification and a delivery that it leads to. A new kind of search key
 * goes in {@code SearchQuery} and {@code SearchPage}.
 */
package dev.barid.console.pages.search;

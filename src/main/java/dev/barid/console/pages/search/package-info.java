/**
 * The tab Search, and the pages of a notification, a delivery and a shipment that it leads to. A new kind of search key
 * goes in {@code SearchQuery} and {@code SearchPage}.
 */
package dev.barid.console.pages.search;

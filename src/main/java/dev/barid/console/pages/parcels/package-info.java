/** The tab Parcels, and the page of a shipment. */
package dev.barid.console.pages.parcels;

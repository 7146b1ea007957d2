/** Finds deliveries by the person whom they went to. */
package dev.barid.delivery.search;

/** Parcel tracking through AfterShip ({@code kind: aftership}). A new error code goes into {@code AfterShipReplies}. */
package dev.barid.provider.aftership;

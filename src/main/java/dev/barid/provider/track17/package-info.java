/** Parcel tracking through 17TRACK ({@code kind: 17track}). A new error code goes into {@code Track17Codes}. */
package dev.barid.provider.track17;

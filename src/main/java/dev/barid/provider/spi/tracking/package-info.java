/** What a provider of parcel tracking implements. Start at {@code TrackingProvider}. */
package dev.barid.provider.spi.tracking;

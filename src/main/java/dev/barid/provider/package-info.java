/**
 * The outside services that send messages or track parcels. A new provider is a package here, with one line in {@code
 * META-INF/services/dev.barid.provider.spi.Provider}. See {@code docs/adding-a-provider.md}.
 */
package dev.barid.provider;

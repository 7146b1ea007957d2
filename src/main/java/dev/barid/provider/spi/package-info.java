/**
 * What every provider implements and is given: adapters, call outcomes, HTTP and webhook events. Plug-ins compile
 * against these types, so they use no Spring, Camel or encryption.
 */
package dev.barid.provider.spi;

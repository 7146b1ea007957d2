/**
 * Records and reads opt-ins and opt-outs, from the API, imports, preferences and unsubscribe links. A new source of
 * consent writes {@code ConsentChange}s to {@code ConsentStore}. What the events mean is decided in {@code policy}.
 */
package dev.barid.recipient.consent;

/**
 * The Camel routes that users put into a home's {@code routes/}: parsing, validating and starting them. A new check
 * goes into {@code RouteValidator}.
 */
package dev.barid.app.ownroutes;

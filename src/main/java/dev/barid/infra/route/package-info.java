/**
 * How a package asks for routes from the templates in {@code routes/}: it makes a bean that implements {@link
 * dev.barid.infra.route.RouteSource}.
 */
package dev.barid.infra.route;

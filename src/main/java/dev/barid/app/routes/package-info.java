/**
 * Makes routes from the templates in {@code routes/}, at the start and after each reload. A new template is listed in
 * {@link dev.barid.app.routes.CoreRoutes}, or in a {@link dev.barid.infra.route.RouteSource} of its own package.
 */
package dev.barid.app.routes;

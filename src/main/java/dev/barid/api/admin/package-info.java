/**
 * The admin API on the management port. It only translates HTTP and JSON: a new call is a line in {@code AdminRoutes},
 * an entry in {@code openapi.yaml} and a method in {@code operations}.
 */
package dev.barid.api.admin;

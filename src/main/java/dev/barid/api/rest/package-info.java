/**
 * The calls of the public port: {@code /v1}, and the links that recipients open. A new call is a controller's method
 * from {@code ApiRequest} to {@code Reply}, and an entry in {@code openapi.yaml}. Only the calls that bring work are
 * Camel routes, whose steps are in {@code IngressSteps}.
 */
package dev.barid.api.rest;

/**
 * The exceptions that a home's own routes catch. Users write these names in their routes, so the classes stay here; the
 * endpoint is in {@code ingress.direct}.
 */
package dev.barid.direct;

/**
 * The {@code direct:} endpoint through which a home's own Camel routes send notifications. A new type of body is read
 * in {@code DirectBodies}.
 */
package dev.barid.ingress.direct;

/**
 * Renders a Mustache template and its parameters into a message, with escaping and length limits. A new field of a
 * message is a {@code MessagePart}.
 */
package dev.barid.catalog.template;

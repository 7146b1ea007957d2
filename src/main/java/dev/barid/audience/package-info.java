/**
 * Stored lists of recipients, in encrypted chunks by time zone, with their erasure and retention. Files are parsed in
 * {@code ingress.file}, and any other source of members also writes through {@code AudienceWriter}.
 */
package dev.barid.audience;

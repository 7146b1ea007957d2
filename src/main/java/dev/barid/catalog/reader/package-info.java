/**
 * Parses and validates the YAML and HTML files of {@code catalog/}, starting at {@code CatalogReader}. A new key of a
 * tenant goes in {@code TenantReader}, and a new key of a type in {@code SendingRulesReader} or {@code TypeReader}.
 */
package dev.barid.catalog.reader;

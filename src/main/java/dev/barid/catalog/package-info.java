/**
 * The validated contents of a home's {@code catalog/}: tenants, API keys and notification types. A new setting is a
 * field of {@code Tenant} or {@code SendingRules}, parsed in {@code catalog.reader}.
 */
package dev.barid.catalog;

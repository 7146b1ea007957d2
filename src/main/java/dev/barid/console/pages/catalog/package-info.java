/**
 * The tab Catalog: types, tenants, template previews and the reload button. A new rule of a type is shown by a line in
 * {@code TypeRow}.
 */
package dev.barid.console.pages.catalog;

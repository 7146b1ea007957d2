/**
 * The technical base that every other package uses, and that uses none of them. This package has the basics: the home
 * folder, ids, JSON and secrets. Anything that knows about notifications or shipments belongs elsewhere.
 */
package dev.barid.infra;

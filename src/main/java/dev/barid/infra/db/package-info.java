/**
 * Access to PostgreSQL: pools, transactions, migrations, partitions, the stored data keys, and helpers for batched SQL.
 * A feature's own SQL goes in a {@code Store} class in that feature's package.
 */
package dev.barid.infra.db;

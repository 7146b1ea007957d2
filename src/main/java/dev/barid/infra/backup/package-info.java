/**
 * Writes and restores backups of the database. Tables are read from PostgreSQL's catalogue, so a new table needs no
 * change here.
 */
package dev.barid.infra.backup;

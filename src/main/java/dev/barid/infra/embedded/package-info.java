/** The PostgreSQL and Artemis servers that a hub runs itself when no outside ones are configured. */
package dev.barid.infra.embedded;

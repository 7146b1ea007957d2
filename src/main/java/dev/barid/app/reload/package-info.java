/**
 * Applies an edited catalog, accounts and operators to a running node, and then to the others. Whatever must follow a
 * reload gets a step in {@link dev.barid.app.reload.NodeReloader}.
 */
package dev.barid.app.reload;

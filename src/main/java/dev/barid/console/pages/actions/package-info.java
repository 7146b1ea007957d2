/**
 * The tab Actions, which shows the audit log. A page that changes something writes to that log through
 * {@code operations} or {@code ConsoleRequest.audit}.
 */
package dev.barid.console.pages.actions;

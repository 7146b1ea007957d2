/**
 * The tab Needs attention: dead letters, unknown deliveries and shipments to correct. A new kind of work that waits for
 * an operator gets a list in {@code AttentionPages}.
 */
package dev.barid.console.pages.attention;

/** The feed of all messages, with its filters. */
package dev.barid.console.pages.messages;

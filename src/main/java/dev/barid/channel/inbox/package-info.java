/**
 * The inbox channel, which keeps messages in the hub: its built-in account, its stores, the tokens for browsers and the live
 * streams. Its HTTP calls are in {@code api.rest.InboxController}.
 */
package dev.barid.channel.inbox;

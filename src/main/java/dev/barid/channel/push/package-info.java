/**
 * What is specific to push, whatever the provider: the reports of apps that a push arrived or was opened. Device tokens
 * are in {@code recipient}, and the wire formats in {@code provider}.
 */
package dev.barid.channel.push;

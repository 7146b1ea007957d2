/**
 * The commands that call a running hub over HTTP, and start no Spring context. A new one extends {@link
 * dev.barid.cli.remote.RemoteCommand}, and is listed in {@code Barid}.
 */
package dev.barid.cli.remote;

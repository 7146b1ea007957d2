/**
 * The HTTP client with which the commands, the demo and the bench call a running hub. It knows no single API call: paths
 * and replies belong to its callers.
 */
package dev.barid.cli.client;

/** The HTTP transport that the hub gives to adapters, on Vert.x. Timeouts and connection pools are set here. */
package dev.barid.account.http;

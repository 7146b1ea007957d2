/** Push through Apple's APNs ({@code kind: apns}), over HTTP/2. A new error reason goes into {@code ApnsAdapter}. */
package dev.barid.provider.apns;

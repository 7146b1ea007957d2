/** Push through Firebase Cloud Messaging ({@code kind: fcm}). A new error code goes into {@code FcmAdapter}. */
package dev.barid.provider.fcm;

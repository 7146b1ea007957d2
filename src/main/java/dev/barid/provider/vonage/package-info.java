/** SMS through Vonage ({@code kind: vonage}), with receipts. A new error code goes into {@code VonageCodes}. */
package dev.barid.provider.vonage;

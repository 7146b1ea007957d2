/**
 * The hub's side of providers: finding them, reading the accounts in {@code providers/}, routing and open adapters. A
 * key that all accounts share goes into {@code MessageAccountReader} or {@code TrackingAccountReader}.
 */
package dev.barid.account;

/** One provider account: its state, its limits, its errors and a test. */
package dev.barid.console.pages.accounts;

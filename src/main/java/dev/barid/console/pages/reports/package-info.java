/**
 * The tab Reports: deliveries and their rates, by group and over time. The figures come from {@code reporting}, where a
 * new dimension goes.
 */
package dev.barid.console.pages.reports;

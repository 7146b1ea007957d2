/** The console's charts, which the overview and the reports share. */
package dev.barid.console.chart;

/** What to do at each alert, as the manual has it. */
package dev.barid.console.pages.runbook;

/**
 * What callers and operators see of runs, and the preview that plays one against a made-up clock.
 */
package dev.barid.workflow.view;

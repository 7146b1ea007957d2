/**
 * Shows what a request would do without sending it: a preview of its templates, or a dry run over its recipients. A new
 * figure of a dry run goes in {@code DryRun} and {@code DryRunCounter}.
 */
package dev.barid.notification.preview;

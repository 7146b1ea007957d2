/**
 * Housekeeping that runs on a timer. A new periodic job is one line in {@link dev.barid.app.jobs.ScheduledJobs}; a timer
 * that starts a flow of messages is a route in {@code routes/} instead.
 */
package dev.barid.app.jobs;

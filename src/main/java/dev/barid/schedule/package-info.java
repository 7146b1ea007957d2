/**
 * Recurring schedules: a request that the hub makes itself at each time of a cron expression. {@code ScheduleService}
 * keeps them, and {@code ScheduleTimers} sends their occurrences.
 */
package dev.barid.schedule;

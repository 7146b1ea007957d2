/**
 * Takes a lane's ready work a batch at a time: chooses its account, takes permits, shares them between tenants, applies
 * policy and claims it. These are the steps of {@code routes/lane.yaml}.
 */
package dev.barid.queue.dispatch;

/**
 * Takes an accepted notification's recipients to their deliveries or, for a type with steps, to their runs.
 */
package dev.barid.fanout;

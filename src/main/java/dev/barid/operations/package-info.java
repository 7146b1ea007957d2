/**
 * What operators do and see, with no HTTP in it: pauses, dead letters, reloads, and the status of lanes and accounts.
 * The admin API, the console and monitoring share it. A new operator action goes here, and writes its audit record here.
 */
package dev.barid.operations;

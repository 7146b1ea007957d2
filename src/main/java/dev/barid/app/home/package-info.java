/**
 * A home as a whole: writing a new one, and reading and validating all of its files. A new kind of configuration file
 * is read in {@link dev.barid.app.home.ValidatedHome}, so that check, serve and reload all report its faults.
 */
package dev.barid.app.home;

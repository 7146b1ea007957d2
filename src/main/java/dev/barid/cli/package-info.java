/**
 * The command line, and the commands that work on a home. A new command extends {@link dev.barid.cli.Subcommand}, and
 * is listed in {@link dev.barid.cli.Barid}. One that calls a running hub goes into {@code remote}.
 */
package dev.barid.cli;

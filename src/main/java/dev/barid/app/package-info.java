/**
 * Assembles the Spring application, and starts and stops it as a {@link dev.barid.app.Hub}. A bean that is built from
 * the settings gets a method in one of the configurations here. Only the commands and the bench may use this package.
 */
package dev.barid.app;

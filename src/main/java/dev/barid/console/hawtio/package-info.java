/**
 * Hawtio, the view of Camel's routes, and the Jolokia endpoint behind it. To show another attribute or operation, add it
 * to {@code MBeanAllowList}.
 */
package dev.barid.console.hawtio;

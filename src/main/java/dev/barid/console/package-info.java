/**
 * The frame of the operators' web console: routing, the request, the tabs and the Mustache renderer. A new page goes in
 * {@code console.pages}, in the package of its tab, and its template in the resource folder {@code console/}.
 */
package dev.barid.console;

/**
 * The tab Overview: what is wrong now, the figures of lanes and accounts, and the forms that pause and resume. A new
 * warning at the top of the page is a method in {@code Concerns}.
 */
package dev.barid.console.pages.overview;

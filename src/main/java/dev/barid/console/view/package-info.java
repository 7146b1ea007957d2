/**
 * View models and formats that several pages share, such as badges, bars and masked addresses. A model that only one tab
 * uses stays with that tab's pages.
 */
package dev.barid.console.view;

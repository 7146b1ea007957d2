/**
 * The tab Campaigns: uploading, approving, following and controlling campaigns. Every page here must ask
 * the {@code Operator} which tenants it may see.
 */
package dev.barid.console.pages.campaigns;

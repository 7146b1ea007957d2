/**
 * The tab Campaigns: uploading, approving, following and controlling campaigns. Every page here must ask
 * {@code CampaignAccess} which tenants the operator may see.
 */
package dev.barid.console.pages.campaigns;

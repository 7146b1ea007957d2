/**
 * Notifications with an audience or a schedule. {@code CampaignService} creates a campaign, {@code CampaignExpander}
 * creates its deliveries as they fall due, and {@code CampaignControl} pauses or cancels it. A new way to time a send
 * goes in {@code Schedule} and {@code ScheduleReader}.
 */
package dev.barid.campaign;

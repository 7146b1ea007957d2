/**
 * Notifications with an audience or a schedule. {@code CampaignService} creates a campaign, {@code CampaignSlicer}
 * cuts off the members that fall due, {@code CampaignExpander} creates their deliveries, and {@code CampaignControl} pauses or cancels it. A new way to time a send
 * goes in {@code Schedule} and {@code ScheduleReader}.
 */
package dev.barid.campaign;

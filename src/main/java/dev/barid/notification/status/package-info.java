/**
 * Read-only views of notifications and deliveries, for the API and the console. A new field in a status reply goes in
 * {@code NotificationView} or {@code DeliveryView}.
 */
package dev.barid.notification.status;

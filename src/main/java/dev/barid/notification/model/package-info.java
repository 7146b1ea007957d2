/**
 * An accepted notification, its recipients and attachments, and their stores. This package lies below {@code delivery}
 * and {@code campaign}, so it holds only what they share with intake.
 */
package dev.barid.notification.model;

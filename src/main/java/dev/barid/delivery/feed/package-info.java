/** Lists deliveries across notifications, newest first, at a cost that does not grow with history. */
package dev.barid.delivery.feed;

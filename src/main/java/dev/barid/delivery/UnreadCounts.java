package dev.barid.delivery;

import java.util.List;
import java.util.Map;
import java.util.UUID;

/** Gives pushes their {@code unread_count}. The inbox, which lies above deliveries, implements it. */
public interface UnreadCounts {
    /** By delivery. It leaves out the pushes that show no count, and asks the database nothing for them. */
    Map<UUID, Integer> of(List<Delivery> pushes);
}

package dev.barid.delivery.split;

import dev.barid.delivery.Delivery;
import dev.barid.delivery.StatusReason;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.RenderCheck;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A recipient whose deliveries, or whose run, are to be made now.
 *
 * @param renderCheck holds the type's snapshot and the shared parameters
 * @param stopReason why nothing is to be sent, if that is already known
 * @param mark is given each delivery that is made straight from it
 */
public record DueRecipient(
        NotificationHeader header,
        RenderCheck renderCheck,
        AudienceMember member,
        Instant dueAt,
        @Nullable StatusReason stopReason,
        Consumer<Delivery> mark) {
    public static final Consumer<Delivery> UNMARKED = delivery -> {};
}

package dev.barid.notification.intake;

import dev.barid.audience.Audience;
import dev.barid.campaign.Schedule;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.delivery.fanout.FanOut;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.RenderCheck;
import dev.barid.provider.spi.message.Attachment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A validated request, known to render into a sendable message for each recipient that it lists.
 *
 * @param renderCheck holds the type's snapshot and the shared parameters
 * @param members empty if it has an audience
 */
public record NotificationRequest(
        @Nullable String requestId,
        int version,
        RenderCheck renderCheck,
        Schedule schedule,
        List<AudienceMember> members,
        @Nullable Audience audience,
        List<Attachment> attachments) {
    public TypeSnapshot snapshot() {
        return renderCheck.snapshot();
    }

    /** A few recipients who are all due at one instant need only a timer. */
    boolean isCampaign() {
        return audience != null
                || !(schedule.isImmediate()
                        || (schedule.laterInstant().isPresent() && FanOut.canSchedule(renderCheck, members)));
    }
}

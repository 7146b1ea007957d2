package dev.barid.notification.intake;

import dev.barid.audience.Audience;
import dev.barid.campaign.Schedule;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.Params;
import dev.barid.notification.model.AudienceMember;
import dev.barid.provider.spi.message.Attachment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A validated request, known to render into a sendable message for each recipient that it lists.
 *
 * @param params the shared parameters, including the type's defaults
 * @param members empty if it has an audience
 */
public record NotificationRequest(
        @Nullable String requestId,
        int version,
        TypeSnapshot snapshot,
        Schedule schedule,
        Params params,
        List<AudienceMember> members,
        @Nullable Audience audience,
        List<Attachment> attachments) {
    boolean isCampaign() {
        return audience != null || !schedule.isImmediate();
    }
}

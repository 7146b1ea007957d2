package dev.barid.notification.intake;

import dev.barid.catalog.Edition;
import dev.barid.catalog.Params;
import dev.barid.notification.Member;
import dev.barid.notification.audience.Audience;
import dev.barid.policy.Schedule;
import dev.barid.provider.Attachment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request that is known to make a sendable message for each recipient that it names.
 *
 * @param params with the type's defaults
 * @param members empty if it has an audience
 */
record NotificationRequest(
        @Nullable String requestId,
        int version,
        Edition edition,
        Schedule schedule,
        Params params,
        List<Member> members,
        @Nullable Audience audience,
        List<Attachment> attachments) {
    boolean isCampaign() {
        return audience != null || !schedule.startsAndEndsAtOnce();
    }
}

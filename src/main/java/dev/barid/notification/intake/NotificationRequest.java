package dev.barid.notification.intake;

import dev.barid.audience.Audience;
import dev.barid.campaign.Schedule;
import dev.barid.campaign.TopicSelection;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.Params;
import dev.barid.fanout.FanOut;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.RenderCheck;
import dev.barid.provider.spi.message.Attachment;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A validated request, known to render into a sendable message for each recipient that it lists.
 *
 * @param key the caller's name for it
 * @param name what people call it
 * @param renderCheck holds the type's snapshot and the shared parameters
 * @param members empty if it has an audience or a topic
 */
public record NotificationRequest(
        @Nullable String requestId,
        @Nullable String key,
        @Nullable String name,
        int version,
        RenderCheck renderCheck,
        Schedule schedule,
        List<AudienceMember> members,
        @Nullable Audience audience,
        @Nullable TopicSelection topic,
        List<Attachment> attachments) {
    public TypeSnapshot snapshot() {
        return renderCheck.snapshot();
    }

    /** A few recipients who are all due at one instant need only a timer. A topic becomes a campaign when it is due. */
    boolean isCampaign() {
        return topic == null
                && (audience != null
                        || !(schedule.isImmediate()
                                || (schedule.laterInstant().isPresent() && FanOut.canSchedule(renderCheck, members))));
    }

    /** Whether it needs no lock and no row beside its own, and so can be stored with others. */
    boolean canShareCommit() {
        return !isCampaign()
                && topic == null
                && key == null
                && name == null
                && attachments.isEmpty()
                && !snapshot().rules().ordered();
    }

    public NotificationRequest to(List<AudienceMember> recipients) {
        return new NotificationRequest(
                requestId, key, name, version, renderCheck, schedule, recipients, null, null, attachments);
    }

    public NotificationRequest to(TopicSelection selection) {
        return new NotificationRequest(
                requestId, key, name, version, renderCheck, schedule, List.of(), null, selection, attachments);
    }

    /** The secret parameters that a campaign shares among its recipients, and that are not empty. */
    List<String> campaignSecretNames() {
        Params secrets = renderCheck.sharedSecrets();
        return isCampaign() || topic != null
                ? secrets.values().keySet().stream().filter(secrets::isSet).toList()
                : List.of();
    }
}

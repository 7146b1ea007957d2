package dev.barid.notification.intake;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.campaign.CampaignService;
import dev.barid.campaign.NotificationKeys;
import dev.barid.campaign.Schedule;
import dev.barid.campaign.TopicAudiences;
import dev.barid.campaign.TopicExpander;
import dev.barid.campaign.TopicSelection;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.fanout.FanOut;
import dev.barid.infra.input.Problem;
import dev.barid.notification.intake.NotificationIntake.Acceptance;
import dev.barid.notification.intake.NotificationIntake.DroppedFile;
import dev.barid.notification.model.AttachmentStore;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationLabelStore;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.NotificationStore.NewNotification;
import dev.barid.notification.model.NotificationStore.Notification;
import dev.barid.notification.model.TypeSnapshotStore;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Stores a valid request with whatever takes it further: its deliveries, its runs, its campaign or its outbox entry. */
@Component
public class NotificationWriter {
    /**
     * A request that is encrypted, and ready for a transaction.
     *
     * @param fanOut null for a campaign or a large topic
     */
    public record Draft(
            Tenant tenant, NotificationRequest request, NewNotification row, FanOut.@Nullable Request fanOut) {
        public UUID id() {
            return row.notification().id();
        }

        Optional<FanOut.Request> forSharedCommit() {
            return Optional.ofNullable(fanOut).filter(any -> request.canShareCommit());
        }
    }

    private final TypeSnapshotStore snapshots;
    private final NotificationStore store;
    private final AttachmentStore attachments;
    private final NotificationKeys keys;
    private final CampaignService campaigns;
    private final TopicAudiences topics;
    private final TopicExpander topicExpander;
    private final FanOut fanOut;
    private final NotificationLabelStore labels;

    NotificationWriter(
            TypeSnapshotStore snapshots,
            NotificationStore store,
            AttachmentStore attachments,
            NotificationKeys keys,
            CampaignService campaigns,
            TopicAudiences topics,
            TopicExpander topicExpander,
            FanOut fanOut,
            NotificationLabelStore labels) {
        this.labels = labels;
        this.snapshots = snapshots;
        this.store = store;
        this.attachments = attachments;
        this.keys = keys;
        this.campaigns = campaigns;
        this.topics = topics;
        this.topicExpander = topicExpander;
        this.fanOut = fanOut;
    }

    /**
     * A topic with no more subscribers than a request may list is read at once, and sent to as if they were listed.
     *
     * @throws Problem if it is, or may become, too large for its type
     */
    public NotificationRequest withSmallTopicRead(Tenant tenant, NotificationRequest request) {
        TopicSelection topic = request.topic();
        if (topic == null) {
            return request;
        }
        int most = TopicAudiences.MAX_SMALL;
        Optional<List<AudienceMember>> members = topics.membersIfSmall(tenant, topic);
        if (request.snapshot().rules().trafficClass() == TrafficClass.TRANSACTIONAL
                && (members.isEmpty() || !request.schedule().isImmediate())) {
            throw Problem.invalid(
                    "topic",
                    "must have at most " + most
                            + " subscribers and be sent to at once, or a transactional type could delay login codes");
        }
        return members.filter(any -> request.schedule().isImmediate())
                .map(request::to)
                .orElse(request);
    }

    /** For a request that is part of no trace. */
    public Draft prepare(Tenant tenant, NotificationRequest request, String requestHash, ControlState control) {
        return prepare(tenant, request, requestHash, control, null);
    }

    /** Needs no transaction. */
    Draft prepare(
            Tenant tenant,
            NotificationRequest request,
            String requestHash,
            ControlState control,
            @Nullable String traceparent) {
        Schedule schedule = request.schedule();
        Instant now = schedule.from();
        TypeSnapshot snapshot = request.snapshot();
        // A campaign narrows this down once it knows its zones.
        Instant expiry = schedule.expiryOf(schedule.latestDue());
        var notification = new Notification(
                snapshots.newHeader(tenant, snapshot, now, request.isCampaign(), expiry),
                snapshot.rules().type(),
                request.version(),
                request.requestId(),
                requestHash,
                now,
                control,
                traceparent);
        if (request.isCampaign() || request.topic() != null) {
            return new Draft(
                    tenant,
                    request,
                    store.encrypt(
                            notification,
                            snapshot.params(),
                            request.renderCheck().shared(),
                            List.of()),
                    null);
        }
        FanOut.Request due = fanOut.prepare(
                notification,
                request.renderCheck(),
                request.members(),
                schedule.laterInstant().orElse(null));
        return new Draft(tenant, request, due.row(), due);
    }

    /** In the caller's transaction. Empty if its request id is taken. */
    @CanIgnoreReturnValue
    Optional<Acceptance> insert(Draft draft, @Nullable DroppedFile file) {
        if (!store.insert(draft.row())) {
            return Optional.empty();
        }
        Notification notification = draft.row().notification();
        NotificationRequest request = draft.request();
        Optional<UUID> replaced = Optional.ofNullable(request.key()).flatMap(key -> keys.takeName(notification, key));
        attachments.add(notification.id(), request.attachments());
        List<String> secretNames = request.campaignSecretNames();
        if (request.name() != null || !secretNames.isEmpty()) {
            labels.save(notification.id(), request.name(), secretNames);
        }
        if (file != null) {
            file.check().run();
        }
        if (draft.fanOut() != null) {
            fanOut.start(List.of(draft.fanOut()));
        } else if (request.topic() != null) {
            topicExpander.start(notification.header(), request.topic(), request.schedule());
        } else if (request.audience() != null) {
            campaigns.createForAudience(
                    notification,
                    draft.tenant(),
                    request.audience().id(),
                    request.schedule(),
                    file == null ? null : file.name());
        } else {
            campaigns.createForMembers(notification, draft.tenant(), request.members(), request.schedule());
        }
        return Optional.of(new Acceptance(notification.id(), notification.acceptedAt(), replaced.orElse(null)));
    }

    /** In the caller's transaction, for requests that have no request id. */
    public void insertAll(List<Draft> drafts) {
        var simple = new ArrayList<FanOut.Request>();
        drafts.forEach(draft -> draft.forSharedCommit().ifPresentOrElse(simple::add, () -> insert(draft, null)));
        store.insertAll(simple.stream().map(FanOut.Request::row).toList());
        fanOut.start(simple);
    }
}

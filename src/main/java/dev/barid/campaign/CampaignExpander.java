package dev.barid.campaign;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.barid.audience.AudienceOffset;
import dev.barid.audience.AudienceStore;
import dev.barid.catalog.TrafficClass;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryUnitOfWork;
import dev.barid.delivery.split.DueRecipient;
import dev.barid.fanout.FanOut;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Database;
import dev.barid.infra.memory.ContentMemory;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationLanes;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.NotificationStore.AwaitingFanOut;
import dev.barid.notification.model.RenderCheck;
import dev.barid.queue.Lane;
import dev.barid.queue.outbox.OutboxHandler;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;
import org.springframework.util.Assert;

/** Creates the deliveries of campaigns' slices. Any number of nodes do so at once, each with slices of its own. */
@Component
class CampaignExpander implements OutboxHandler {
    private static final String MISSING_CHUNK = "The audience lacks a chunk";

    private record Owner(AwaitingFanOut notification, Schedule schedule) {}

    /** One chunk's part of a slice: {@code count} members from the cursor. */
    private record Part(Owner owner, ZoneCursor cursor, int count, AudienceStore.LazyChunk chunk) {

        String tenant() {
            return owner.notification().header().tenant();
        }

        long size() {
            return (long) owner.notification().size() + chunk.size();
        }

        List<AudienceMember> members() {
            List<AudienceMember> members = chunk.members().get();
            Assert.state(members.size() >= count, MISSING_CHUNK);
            return members.subList(0, count);
        }
    }

    private final SliceStore slices;
    private final CampaignStore store;
    private final NotificationStore notifications;
    private final AudienceStore audiences;
    private final ProfileStore profiles;
    private final FanOut fanOut;
    private final DeliveryUnitOfWork unitOfWork;
    private final CampaignWakeups wakeups;
    private final ContentMemory memory;
    private final Clock clock;

    CampaignExpander(
            SliceStore slices,
            CampaignStore store,
            NotificationStore notifications,
            AudienceStore audiences,
            ProfileStore profiles,
            FanOut fanOut,
            DeliveryUnitOfWork unitOfWork,
            CampaignWakeups wakeups,
            ContentMemory memory,
            Clock clock) {
        this.slices = slices;
        this.store = store;
        this.notifications = notifications;
        this.audiences = audiences;
        this.profiles = profiles;
        this.fanOut = fanOut;
        this.unitOfWork = unitOfWork;
        this.wakeups = wakeups;
        this.memory = memory;
        this.clock = clock;
    }

    @Override
    public List<Lane> lanes() {
        return TrafficClass.OF_MESSAGES.stream().map(NotificationLanes::slices).toList();
    }

    @Override
    public String step() {
        return "expand-into-deliveries";
    }

    /** The slices are taken first. That waits for a cancel or an erasure, whose changes the reads then see. */
    @Override
    public void process(List<UUID> ids) {
        Map<UUID, List<Slice>> taken = slices.take(ids).stream()
                .collect(groupingBy(slice -> slice.from().notificationId()));
        Map<UUID, Campaign> campaigns = store.find(taken.keySet());
        var going = new LinkedHashMap<Slice, Owner>();
        for (AwaitingFanOut notification : notifications.awaitingFanOut(List.copyOf(taken.keySet()))) {
            NotificationHeader header = notification.header();
            var owner = new Owner(
                    notification,
                    requireNonNull(campaigns.get(header.notificationId())).schedule());
            var pacing = new CampaignPacing(
                    notification.notification().control(),
                    owner.schedule(),
                    header.expiresAt(),
                    List.of(),
                    clock.instant());
            for (Slice slice : requireNonNull(taken.get(header.notificationId()))) {
                if (pacing.isOver()) {
                    unitOfWork.endWithoutDeliveries(header, slice.members(), pacing.reasonToEnd(slice.from()));
                } else {
                    going.put(slice, owner);
                }
            }
            Database.afterCommit(() -> wakeups.wake(header.trafficClass()));
        }
        if (!going.isEmpty()) {
            memory.inBatches(partsOf(going), Part::size, this::createDeliveries);
        }
    }

    private List<Part> partsOf(Map<Slice, Owner> owners) {
        Map<Slice, List<Integer>> chunkStarts = slices.chunkStartsIn(List.copyOf(owners.keySet()));
        var offsets = new HashSet<AudienceOffset>();
        chunkStarts.forEach((slice, starts) ->
                starts.forEach(start -> offsets.add(slice.from().offset().plus(start))));
        Map<AudienceOffset, AudienceStore.LazyChunk> chunks = audiences.chunksAt(offsets);
        var parts = new ArrayList<Part>();
        owners.forEach((slice, owner) -> {
            List<Integer> starts = requireNonNull(chunkStarts.get(slice));
            for (int index = 0; index < starts.size(); index++) {
                ZoneCursor from = slice.from().plus(starts.get(index));
                int end = index + 1 < starts.size() ? starts.get(index + 1) : slice.members();
                parts.add(new Part(
                        owner,
                        from,
                        end - starts.get(index),
                        requireNonNull(chunks.get(from.offset()), MISSING_CHUNK)));
            }
        });
        return parts;
    }

    private void createDeliveries(List<Part> parts) {
        var membersByPart = new LinkedHashMap<Part, List<AudienceMember>>();
        parts.forEach(part -> membersByPart.put(part, part.members()));
        UserDirectory directory = profiles.directoryOf(membersByPart.entrySet().stream()
                .flatMap(entry -> AudienceMember.usersAmong(entry.getKey().tenant(), entry.getValue())));
        var recipients = new ArrayList<DueRecipient>();
        membersByPart.forEach((part, members) -> recipients.addAll(recipientsOf(part, members)));
        // Consecutive ids are stored as one range.
        fanOut.save(recipients, directory, Ids.inBlocks(clock));
    }

    private List<DueRecipient> recipientsOf(Part part, List<AudienceMember> members) {
        AwaitingFanOut notification = part.owner().notification();
        RenderCheck renderCheck = fanOut.renderCheckOf(notifications.decrypt(notification));
        var recipients = new ArrayList<DueRecipient>(members.size());
        int position = part.cursor().offset().position();
        for (AudienceMember member : members) {
            Instant due = part.cursor().timetable().dueAt(position++);
            NotificationHeader header =
                    notification.header().expiringAt(part.owner().schedule().expiryOf(due));
            boolean expiresLast =
                    header.expiresAt().equals(notification.header().expiresAt());
            recipients.add(new DueRecipient(
                    header,
                    renderCheck,
                    member,
                    due,
                    part.cursor().stopReason(),
                    expiresLast ? Delivery::markExpiringWithCampaign : DueRecipient.UNMARKED));
        }
        return recipients;
    }
}

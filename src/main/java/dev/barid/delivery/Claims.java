package dev.barid.delivery;

import static java.util.stream.Collectors.toList;

import dev.barid.account.Account;
import dev.barid.account.Adapters;
import dev.barid.catalog.Channel;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Database;
import dev.barid.notification.model.AttachmentStore;
import dev.barid.notification.model.PayloadLoader;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.provider.spi.AttemptId;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.Job;
import dev.barid.queue.LaneMessage;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Claims queued deliveries: reads consent and expiry once more, renders, and commits that they are being sent. */
@Component
public class Claims {
    /** Of parameters and text. A claim leaves the rest queued, so that it ends well within the lease of its release. */
    private static final long MOST_RENDERED_BYTES = 32 << 20;

    private final LaneStore lanes;
    private final DeliveryStore store;
    private final DeliveryMessages messages;
    private final AttachmentStore attachments;
    private final PayloadLoader payloads;
    private final ReportLinks reportLinks;
    private final TypeSnapshotStore snapshots;
    private final PolicyInputs policyInputs;
    private final Retries retries;
    private final DeliveryUnitOfWork unitOfWork;
    private final Adapters adapters;
    private final Database database;
    private final FieldEncryptor encryptor;

    private final Clock clock;

    Claims(
            LaneStore lanes,
            DeliveryStore store,
            DeliveryMessages messages,
            AttachmentStore attachments,
            PayloadLoader payloads,
            ReportLinks reportLinks,
            TypeSnapshotStore snapshots,
            PolicyInputs policyInputs,
            Retries retries,
            DeliveryUnitOfWork unitOfWork,
            Adapters adapters,
            Database database,
            FieldEncryptor encryptor,
            Clock clock) {
        this.lanes = lanes;
        this.store = store;
        this.messages = messages;
        this.attachments = attachments;
        this.payloads = payloads;
        this.reportLinks = reportLinks;
        this.snapshots = snapshots;
        this.policyInputs = policyInputs;
        this.retries = retries;
        this.unitOfWork = unitOfWork;
        this.adapters = adapters;
        this.database = database;
        this.encryptor = encryptor;

        this.clock = clock;
    }

    /** One that policy now objects to is left queued. It is requeued, and the next release acts on that. */
    List<Job> claim(LaneMessage laneMessage, Account account, Duration lease) {
        List<Delivery> queued = lanes.queuedUnder(laneMessage);
        if (queued.isEmpty()) {
            return List.of();
        }
        Function<UUID, DeliveryMessages.Shared> shared = messages.sharedOf(queued);
        PolicyInputs.Judge judge = policyInputs.of(queued);
        Map<UUID, Integer> attached =
                account.channel() == Channel.EMAIL ? attachments.sizesOf(Delivery.notificationsOf(queued)) : Map.of();
        var jobs = new ArrayList<DeliveryJob>();
        var tooLong = new ArrayList<UUID>();
        var renderedBytes = new AtomicLong();
        FailureIsolation.each(
                queued,
                delivery -> {
                    if (renderedBytes.get() < MOST_RENDERED_BYTES
                            && judge.rule(delivery, clock.instant()).isEmpty()) {
                        UUID notification = delivery.plan().header().notificationId();
                        compose(
                                        delivery,
                                        account,
                                        shared.apply(notification),
                                        attached.getOrDefault(notification, 0),
                                        renderedBytes)
                                .ifPresentOrElse(jobs::add, () -> tooLong.add(delivery.id()));
                    }
                },
                (faulty, failure) -> changeQueued(
                        laneMessage.of(List.of(faulty.id())), locked -> unitOfWork.setAside(locked, failure)));
        if (!tooLong.isEmpty()) {
            changeQueued(laneMessage.of(tooLong), locked -> retries.withoutAccount(locked, account.name()));
        }
        Set<UUID> claimed = jobs.isEmpty() ? Set.of() : lanes.claim(laneMessage, jobs, lease, clock.instant());
        return jobs.stream()
                .filter(job -> claimed.contains(job.attempt().work()))
                .collect(toList());
    }

    /** Empty if the text is too long for this account. */
    private Optional<DeliveryJob> compose(
            Delivery delivery,
            Account account,
            DeliveryMessages.Shared shared,
            int attachedBytes,
            AtomicLong renderedBytes) {
        DeliveryPlan plan = delivery.plan();
        URI link = messages.linkOf(plan);
        DeliveryMessages.Rendered rendered = messages.render(delivery, shared, link);
        renderedBytes.addAndGet(rendered.size());
        MessageContent content = rendered.content();
        if (plan.channel() == Channel.SMS && content.get(MessagePart.BODY).length() > account.maxTextLength()) {
            return Optional.empty();
        }
        var attempt = new AttemptId(delivery.id(), delivery.tries.calls() + 1);
        if (plan.channel() == Channel.PUSH) {
            content = content.withData(Map.of(
                    "delivery_id",
                    delivery.id().toString(),
                    "report_url",
                    reportLinks.urlOf(attempt).toString()));
        }
        return Optional.of(new DeliveryJob(
                attempt,
                delivery.drops,
                plan.header(),
                plan.fallbackOf() != null,
                plan.traffic(),
                account.senderFor(plan.traffic()),
                rendered.to(),
                payloads.of(
                        plan.header(),
                        content,
                        () -> messages.render(delivery, shared, link).content(),
                        attachedBytes),
                hashOf(content),
                snapshots.of(plan.header()).rules().respectsOptOuts() ? link : null,
                adapters.senderOf(account),
                clock));
    }

    /** Of the part by which a provider's list shows a message. */
    public String hashOf(MessageContent content) {
        return encryptor.fingerprint(content.find(MessagePart.BODY)
                .or(() -> content.find(MessagePart.SUBJECT))
                .orElse(""));
    }

    void handBack(LaneMessage laneMessage) {
        changeQueued(laneMessage, Delivery::makeReady);
    }

    private void changeQueued(LaneMessage laneMessage, Consumer<Delivery> change) {
        database.runInTransaction(laneMessage.lane().trafficClass().pool(), () -> {
            List<Delivery> queued = store.lock(laneMessage.ids()).stream()
                    .filter(delivery ->
                            delivery.state == DeliveryState.QUEUED && delivery.release == laneMessage.number())
                    .toList();
            queued.forEach(change);
            unitOfWork.save(queued);
        });
    }
}

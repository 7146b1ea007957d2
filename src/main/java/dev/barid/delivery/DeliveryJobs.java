package dev.barid.delivery;

import dev.barid.account.Account;
import dev.barid.account.Adapters;
import dev.barid.catalog.Channel;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.notification.model.AttachmentStore;
import dev.barid.notification.model.PayloadLoader;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.queue.FailureIsolation;
import dev.barid.queue.Flow;
import dev.barid.queue.Job;
import dev.barid.queue.Pick;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.springframework.stereotype.Component;

/** Renders admitted deliveries, and packs them into as few calls as their provider allows. */
@Component
class DeliveryJobs {
    /** About as many as one claim takes. */
    static final int MOST_ROWS = 1_000;

    /** Of parameters and text. A claim leaves the rest ready, so that its transaction stays short. */
    private static final long MOST_RENDERED_BYTES = 32 << 20;

    /** How many messages lately shared a call. Messages that cannot share one would else be rendered in vain. */
    private final Map<String, Integer> messagesPerCall = new ConcurrentHashMap<>();

    private final DeliveryMessages messages;
    private final AttachmentStore attachments;
    private final UnreadCounts unreadCounts;
    private final PayloadLoader payloads;
    private final ReportLinks reportLinks;
    private final TypeSnapshotStore snapshots;
    private final Retries retries;
    private final DeliveryUnitOfWork unitOfWork;
    private final Adapters adapters;
    private final Clock clock;

    DeliveryJobs(
            DeliveryMessages messages,
            AttachmentStore attachments,
            UnreadCounts unreadCounts,
            PayloadLoader payloads,
            ReportLinks reportLinks,
            TypeSnapshotStore snapshots,
            Retries retries,
            DeliveryUnitOfWork unitOfWork,
            Adapters adapters,
            Clock clock) {
        this.messages = messages;
        this.attachments = attachments;
        this.unreadCounts = unreadCounts;
        this.payloads = payloads;
        this.reportLinks = reportLinks;
        this.snapshots = snapshots;
        this.retries = retries;
        this.unitOfWork = unitOfWork;
        this.adapters = adapters;
        this.clock = clock;
    }

    /** How many deliveries to take from each flow to fill the picked calls. */
    Map<Flow, Integer> rowsFor(Pick pick) {
        int perCall = sharesCalls(pick.account()) ? messagesPerCall.getOrDefault(keyOf(pick), 1) : 1;
        int calls = pick.calls().values().stream().mapToInt(Integer::intValue).sum();
        return pick.rows(Math.max(1, Math.min(perCall, MOST_ROWS / calls)));
    }

    private boolean sharesCalls(Account account) {
        return batchSizeOf(account) > 1;
    }

    private int batchSizeOf(Account account) {
        return Math.min(adapters.senderOf(account).maxBatchSize(), account.mostMessagesPerCall());
    }

    private static String keyOf(Pick pick) {
        return pick.account().name() + " " + pick.lane();
    }

    /** In the transaction that has locked them. One that cannot be sent through this account is saved as that. */
    List<Job> of(List<Delivery> admitted, Pick pick) {
        if (admitted.isEmpty()) {
            return List.of();
        }
        Account account = pick.account();
        Function<UUID, DeliveryMessages.Shared> shared = messages.sharedOf(admitted);
        Map<UUID, Integer> attached =
                account.channel() == Channel.EMAIL ? attachments.sizesOf(Delivery.notificationsOf(admitted)) : Map.of();
        Map<UUID, Integer> unread = account.channel() == Channel.PUSH ? unreadCounts.of(admitted) : Map.of();
        var items = new ArrayList<DeliveryJob.Item>();
        var unsendable = new ArrayList<Delivery>();
        var renderedBytes = new AtomicLong();
        Instant now = clock.instant();
        boolean sharesCalls = sharesCalls(account);
        FailureIsolation.each(
                admitted,
                delivery -> {
                    if (renderedBytes.get() < MOST_RENDERED_BYTES) {
                        UUID notification = delivery.plan().header().notificationId();
                        int attachedBytes = attached.getOrDefault(notification, 0);
                        itemOf(
                                        delivery,
                                        account,
                                        sharesCalls,
                                        shared.apply(notification),
                                        attachedBytes,
                                        unread.getOrDefault(delivery.id(), 0),
                                        renderedBytes,
                                        now)
                                .ifPresentOrElse(items::add, () -> {
                                    retries.withoutAccount(delivery, account.name());
                                    unsendable.add(delivery);
                                });
                    }
                },
                (faulty, failure) -> {
                    unitOfWork.setAside(faulty, failure);
                    unsendable.add(faulty);
                });
        unitOfWork.save(unsendable);
        return pack(items, pick);
    }

    /** Empty if the text is too long for this account. */
    private Optional<DeliveryJob.Item> itemOf(
            Delivery delivery,
            Account account,
            boolean sharesCalls,
            DeliveryMessages.Shared shared,
            int attachedBytes,
            int unreadCount,
            AtomicLong renderedBytes,
            Instant now) {
        DeliveryPlan plan = delivery.plan();
        URI link = messages.linkOf(plan);
        DeliveryMessages.Rendered rendered = messages.render(delivery, shared, link, unreadCount);
        renderedBytes.addAndGet(rendered.size());
        MessageContent content = rendered.content();
        if (plan.channel() == Channel.SMS && content.get(MessagePart.BODY).length() > account.maxTextLength()) {
            return Optional.empty();
        }
        var attempt = new AttemptId(delivery.id(), delivery.tries.calls() + 1);
        if (plan.channel() == Channel.PUSH) {
            content = content.withData(Map.of(
                    "delivery_id", delivery.id().toString(),
                    "report_url", reportLinks.urlOf(attempt).toString()));
        }
        Optional<PayloadLoader.Payload> large = payloads.ifLarge(
                plan.header(),
                content,
                () -> messages.render(delivery, shared, link, unreadCount).content(),
                attachedBytes,
                sharesCalls);
        var message = new OutboundMessage(
                attempt,
                plan.traffic(),
                account.senderFor(plan.traffic()),
                rendered.to(),
                large.isPresent() ? PayloadLoader.withoutLargeParts(content) : content,
                List.of(),
                Duration.between(now, plan.header().expiresAt()),
                snapshots.of(plan.header()).rules().respectsOptOuts() ? link : null,
                delivery.drops);
        return Optional.of(new DeliveryJob.Item(delivery, message, large.orElse(null)));
    }

    /** A call is for one tenant and one sender, as pauses and limits are. A large message has a call of its own. */
    private List<Job> pack(List<DeliveryJob.Item> items, Pick pick) {
        MessageSender adapter = adapters.senderOf(pick.account());
        int batchSize = batchSizeOf(pick.account());
        boolean sharesCalls = batchSize > 1;
        var jobs = new ArrayList<Job>();
        var sharing = new LinkedHashMap<List<String>, List<OutboundMessage>>();
        var byMessage = new IdentityHashMap<OutboundMessage, DeliveryJob.Item>();
        for (DeliveryJob.Item item : items) {
            OutboundMessage message = item.message();
            if (!sharesCalls || item.large() != null) {
                jobs.add(new DeliveryJob(List.of(item), adapter, clock));
            } else {
                sharing.computeIfAbsent(List.of(message.routing().tenant(), message.from()), any -> new ArrayList<>())
                        .add(message);
                byMessage.put(message, item);
            }
        }
        for (List<OutboundMessage> alike : sharing.values()) {
            int step = batchSize < adapter.maxBatchSize() ? batchSize : alike.size();
            for (int first = 0; first < alike.size(); first += step) {
                adapter.batches(alike.subList(first, Math.min(alike.size(), first + step)))
                        .forEach(batch -> jobs.add(new DeliveryJob(
                                batch.stream().map(byMessage::get).toList(), adapter, clock)));
            }
        }
        if (sharesCalls && !jobs.isEmpty()) {
            messagesPerCall.put(keyOf(pick), Math.min(batchSize, 2 * items.size() / jobs.size()));
        }
        return jobs;
    }
}

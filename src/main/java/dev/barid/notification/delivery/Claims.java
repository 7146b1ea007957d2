package dev.barid.notification.delivery;

import static java.util.stream.Collectors.toList;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Content;
import dev.barid.catalog.Part;
import dev.barid.dispatch.Isolation;
import dev.barid.dispatch.Job;
import dev.barid.dispatch.Release;
import dev.barid.notification.Attachments;
import dev.barid.notification.Editions;
import dev.barid.notification.Payloads;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Database;
import dev.barid.provider.Account;
import dev.barid.provider.Adapters;
import dev.barid.provider.AttemptId;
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
    private final Messages messages;
    private final Attachments attachments;
    private final Payloads payloads;
    private final ReportLinks reportLinks;
    private final Editions editions;
    private final Screening screening;
    private final Retries retries;
    private final Ledger ledger;
    private final Adapters adapters;
    private final Database database;
    private final Vault vault;

    private final Clock clock;

    Claims(
            LaneStore lanes,
            DeliveryStore store,
            Messages messages,
            Attachments attachments,
            Payloads payloads,
            ReportLinks reportLinks,
            Editions editions,
            Screening screening,
            Retries retries,
            Ledger ledger,
            Adapters adapters,
            Database database,
            Vault vault,
            Clock clock) {
        this.lanes = lanes;
        this.store = store;
        this.messages = messages;
        this.attachments = attachments;
        this.payloads = payloads;
        this.reportLinks = reportLinks;
        this.editions = editions;
        this.screening = screening;
        this.retries = retries;
        this.ledger = ledger;
        this.adapters = adapters;
        this.database = database;
        this.vault = vault;

        this.clock = clock;
    }

    /** One that policy now objects to is left queued. It is handed back, and the next release acts on that. */
    List<Job> claim(Release release, Account account, Duration lease) {
        List<Delivery> queued = lanes.queuedUnder(release);
        if (queued.isEmpty()) {
            return List.of();
        }
        Function<UUID, Messages.Shared> shared = messages.sharedOf(queued);
        Screening.Judge judge = screening.of(queued);
        Map<UUID, Integer> attached =
                account.channel() == Channel.EMAIL ? attachments.sizesOf(Delivery.notificationsOf(queued)) : Map.of();
        var jobs = new ArrayList<DeliveryJob>();
        var tooLong = new ArrayList<UUID>();
        var renderedBytes = new AtomicLong();
        Isolation.each(
                queued,
                delivery -> {
                    if (renderedBytes.get() < MOST_RENDERED_BYTES
                            && judge.rule(delivery, clock.instant()).isEmpty()) {
                        UUID notification = delivery.plan().origin().notificationId();
                        compose(
                                        delivery,
                                        account,
                                        shared.apply(notification),
                                        attached.getOrDefault(notification, 0),
                                        renderedBytes)
                                .ifPresentOrElse(jobs::add, () -> tooLong.add(delivery.id()));
                    }
                },
                (faulty, failure) ->
                        changeQueued(release.of(List.of(faulty.id())), locked -> ledger.setAside(locked, failure)));
        if (!tooLong.isEmpty()) {
            changeQueued(release.of(tooLong), locked -> retries.withoutAccount(locked, account.name()));
        }
        Set<UUID> claimed = jobs.isEmpty() ? Set.of() : lanes.claim(release, jobs, lease, clock.instant());
        return jobs.stream()
                .filter(job -> claimed.contains(job.attempt().work()))
                .collect(toList());
    }

    /** Empty if the text is too long for this account. */
    private Optional<DeliveryJob> compose(
            Delivery delivery, Account account, Messages.Shared shared, int attachedBytes, AtomicLong renderedBytes) {
        Plan plan = delivery.plan();
        URI link = messages.linkOf(plan);
        Messages.Rendered rendered = messages.render(delivery, shared, link);
        renderedBytes.addAndGet(rendered.size());
        Content content = rendered.content();
        if (plan.channel() == Channel.SMS && content.get(Part.BODY).length() > account.longestText()) {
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
                plan.origin(),
                plan.fallbackOf() != null,
                plan.traffic(),
                account.senderFor(plan.traffic()),
                rendered.to(),
                payloads.of(
                        plan.origin(),
                        content,
                        () -> messages.render(delivery, shared, link).content(),
                        attachedBytes),
                hashOf(content),
                editions.of(plan.origin()).rules().heedsOptOuts() ? link : null,
                adapters.messengerOf(account),
                clock));
    }

    /** Of the part by which a provider's list shows a message. */
    public String hashOf(Content content) {
        return vault.fingerprint(
                content.find(Part.BODY).or(() -> content.find(Part.SUBJECT)).orElse(""));
    }

    void handBack(Release release) {
        changeQueued(release, Delivery::makeReady);
    }

    private void changeQueued(Release release, Consumer<Delivery> change) {
        database.runInTransaction(release.lane().trafficClass().pool(), () -> {
            List<Delivery> queued = store.lock(release.ids()).stream()
                    .filter(delivery -> delivery.state == DeliveryState.QUEUED && delivery.release == release.number())
                    .toList();
            queued.forEach(change);
            ledger.save(queued);
        });
    }
}

package dev.barid.delivery;

import static java.util.Objects.requireNonNull;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.Adapters;
import dev.barid.account.health.AccountHealth;
import dev.barid.account.health.Pause;
import dev.barid.account.health.RefusalRuns;
import dev.barid.account.health.RefusalRuns.Run;
import dev.barid.account.health.RefusalRuns.Scope;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Database;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.Refusal;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Keeps a refusal that is not about the recipient from ending a delivery for good, in replies and receipts alike. A
 * refusal whose cause is unclear is final alone. A run of those is an incident: it pauses the work, and what it has hit
 * waits or can be replayed.
 */
@Component
public class Incidents {
    /** The first refusals of a run come between the last successes, and so before the run's own start. */
    private static final Duration BEFORE_A_RUN = Duration.ofMinutes(10);

    /** A count that is this much outnumbered by accepted messages is dropped, or it would hide a later run. */
    private static final int OUTNUMBERED = 10;

    /** A relay, and many a carrier, never reports a delivery. A probe that is not refused for this long has got through. */
    private static final Duration WAIT_FOR_A_REFUSAL = Duration.ofMinutes(2);

    /** What a provider has just said of a delivery, which already has the state that would follow if it were final. */
    public record Answer(Delivery delivery, @Nullable Refusal refusal, String code) {
        public static Answer succeeded(Delivery delivery) {
            return new Answer(delivery, null, "");
        }

        private Claim claim() {
            return delivery.claim().orElseThrow();
        }

        private Pause.Scope work() {
            NotificationHeader header = delivery.plan().header();
            return new Pause.Scope(claim().account(), header.tenant(), header.trafficClass());
        }

        private Cause cause() {
            return new Cause(work(), code);
        }
    }

    private record Cause(Pause.Scope work, String code) {}

    private record Incident(Instant since, boolean pauses) {}

    private record Probe(UUID delivery, Instant calledAt) {}

    private final RefusalRuns runs = new RefusalRuns();
    private final Map<Pause.Scope, Probe> probes = new ConcurrentHashMap<>();
    private final RefusalStore refusals;
    private final DeliveryStore store;
    private final DeliveryUnitOfWork unitOfWork;
    private final Retries retries;
    private final TypeSnapshotStore snapshots;
    private final Accounts accounts;
    private final Adapters adapters;
    private final AccountHealth health;
    private final Clock clock;

    Incidents(
            RefusalStore refusals,
            DeliveryStore store,
            DeliveryUnitOfWork unitOfWork,
            Retries retries,
            TypeSnapshotStore snapshots,
            Accounts accounts,
            Adapters adapters,
            AccountHealth health,
            Clock clock) {
        this.refusals = refusals;
        this.store = store;
        this.unitOfWork = unitOfWork;
        this.retries = retries;
        this.snapshots = snapshots;
        this.accounts = accounts;
        this.adapters = adapters;
        this.health = health;
        this.clock = clock;
    }

    /**
     * Reopens the refused deliveries that are not to blame, and saves all that have changed, in the caller's transaction.
     *
     * @param answers in the order in which they came
     */
    public void reviewAndSave(List<Delivery> changed, List<Answer> answers, boolean inReceipts) {
        var suspected = new HashMap<Cause, Run>();
        var incidents = new HashMap<Cause, Incident>();
        var refused = new ArrayList<Answer>();
        for (Answer answer : answers) {
            Refusal refusal = answer.refusal();
            if (refusal != null) {
                afterCommit(answer.work(), account -> health.countRefusal(account, answer.code()));
            }
            if (refusal == null) {
                gotThrough(answer, inReceipts);
            } else if (!refusal.isAboutRecipient()) {
                refused.add(answer);
                afterCommit(
                        answer.work(),
                        account -> health.observeRefusal(account, answer.work(), refusal, answer.code(), inReceipts));
                // These two name their cause: a destination, which no pause helps, and the account, which pauses at
                // once.
                if (refusal != Refusal.NO_ROUTE && refusal != Refusal.ACCOUNT_FAULT) {
                    health.pauseOfRun(answer.work(), answer.code())
                            .ifPresentOrElse(
                                    pause -> incidents.put(answer.cause(), new Incident(pause.since(), true)),
                                    () -> count(answer, inReceipts)
                                            .ifPresent(run -> suspected.put(answer.cause(), run)));
                }
            }
        }
        List<UUID> ids = refused.stream().map(answer -> answer.delivery().id()).toList();
        suspected.forEach((cause, run) -> {
            if (!inReceipts || isMostOfItsWork(cause, run, ids)) {
                incidents.put(cause, begin(cause, run, inReceipts));
            }
        });
        refused.forEach(answer -> reopen(answer, incidents.get(answer.cause()), inReceipts));
        unitOfWork.save(changed);
        incidents.forEach(this::reopenEarlier);
    }

    private void gotThrough(Answer answer, boolean inReceipts) {
        runs.gotThrough(
                new Scope(answer.work(), inReceipts),
                answer.delivery().plan().traffic().country(),
                answer.claim().at());
        if (inReceipts) {
            Database.afterCommit(
                    () -> health.observeArrival(answer.work(), answer.claim().at()));
        } else if (health.awaitsReceipt(answer.work())) {
            followProbe(
                    answer.work(),
                    new Probe(answer.delivery().id(), answer.claim().at()));
        }
    }

    /** Reads an earlier probe's fate from its row, as its refusal may have come to another node. */
    private void followProbe(Pause.Scope work, Probe probe) {
        Probe earlier = probes.putIfAbsent(work, probe);
        if (earlier == null || probe.calledAt().isBefore(earlier.calledAt().plus(WAIT_FOR_A_REFUSAL))) {
            return;
        }
        probes.put(work, probe);
        store.readReachable(List.of(earlier.delivery())).stream()
                .filter(delivery -> delivery.state == DeliveryState.PROVIDER_ACCEPTED)
                .flatMap(delivery -> delivery.claim().stream())
                .filter(claim -> claim.at().equals(earlier.calledAt()))
                .forEach(claim -> Database.afterCommit(() -> health.observeArrival(work, claim.at())));
    }

    private Optional<Run> count(Answer answer, boolean inReceipts) {
        DeliveryPlan plan = answer.delivery().plan();
        return runs.refused(
                new Scope(answer.work(), inReceipts),
                answer.code(),
                plan.id(),
                plan.address(),
                plan.traffic().country(),
                answer.claim().at());
    }

    /** Failures are reported sooner than deliveries, and a relay reports nothing else. So receipts alone make false runs. */
    private boolean isMostOfItsWork(Cause cause, Run run, List<UUID> justRefused) {
        int enough = OUTNUMBERED * run.refusals();
        int taken = refusals.countTakenAmid(cause.work(), run, justRefused, enough);
        if (taken == enough) {
            runs.forget(new Scope(cause.work(), true), cause.code());
        }
        return taken < run.refusals();
    }

    /** A country that refuses the sender must not stop the others, least of all where anyone can ask for a code to it. */
    private Incident begin(Cause cause, Run run, boolean inReceipts) {
        var scope = new Scope(cause.work(), inReceipts);
        afterCommit(cause.work(), account -> {
            if (run.pauses()) {
                health.pauseForRun(account, cause.work(), cause.code(), inReceipts && canWait(account, cause.work()));
                runs.paused(scope, cause.code(), run, clock.instant());
            } else if (run.ofOneCountry()) {
                health.observeRefusal(account, cause.work(), Refusal.NO_ROUTE, cause.code(), inReceipts);
                runs.forget(scope, cause.code());
            }
        });
        return new Incident(run.since(), run.pauses());
    }

    /** For a probe's fate. Login codes must not wait minutes to see whether a relay stays silent. */
    private boolean canWait(Account account, Pause.Scope work) {
        return work.trafficClass() != TrafficClass.TRANSACTIONAL
                || adapters.senderOf(account).webhook().isPresent();
    }

    private void reopen(Answer answer, @Nullable Incident incident, boolean inReceipt) {
        Delivery delivery = answer.delivery();
        Refusal refusal = requireNonNull(answer.refusal());
        boolean staysFinal = (refusal == Refusal.REJECTED && incident == null)
                || (inReceipt && delivery.tries.maybeSent())
                || !canBeSentAgain(delivery);
        if (staysFinal) {
            return;
        }
        delivery.reopen(inReceipt);
        String account = answer.claim().account();
        boolean paused = (incident != null && incident.pauses()) || health.hasIncident(answer.work());
        // A message that a carrier or a mailbox has turned down is sent again only on an operator's word.
        if (delivery.fallbackId != null || (refusal == Refusal.REJECTED && (inReceipt || !paused))) {
            delivery.setAside(StatusReason.of(refusal));
        } else if (refusal == Refusal.NO_ROUTE) {
            retries.withoutAccount(delivery, account);
        } else {
            boolean throttled = refusal == Refusal.OVER_LIMIT || refusal == Refusal.SENDER_OVER_LIMIT;
            retries.afterRefusal(delivery, account, throttled ? Failure.THROTTLED : Failure.SENDER_INCIDENT, paused);
        }
    }

    /** Their tenants were told that they had failed, so they become dead letters and are not sent unasked. */
    private void reopenEarlier(Cause cause, Incident incident) {
        List<UUID> ids =
                refusals.rejected(cause.work(), cause.code(), incident.since().minus(BEFORE_A_RUN), clock.instant());
        List<Delivery> earlier = store.lock(ids).stream()
                .filter(delivery -> delivery.state == DeliveryState.FAILED_PERMANENT && canBeSentAgain(delivery))
                .toList();
        for (Delivery delivery : earlier) {
            delivery.reopen(delivery.mayHaveBeenSent());
            delivery.setAside(StatusReason.REJECTED);
        }
        unitOfWork.save(earlier);
    }

    private boolean canBeSentAgain(Delivery delivery) {
        return delivery.canBeSentAgain(snapshots.of(delivery.plan().header()), clock.instant());
    }

    private void afterCommit(Pause.Scope work, Consumer<Account> action) {
        Database.afterCommit(() -> accounts.named(work.account()).ifPresent(action));
    }
}

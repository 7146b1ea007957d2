package dev.barid.webhook;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.Adapters;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.GroupCommit;
import dev.barid.infra.db.Pool;
import dev.barid.infra.db.Shards;
import dev.barid.infra.input.Problem;
import dev.barid.infra.memory.Batches;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.WebhookRequest;
import dev.barid.webhook.UnmatchedEventStore.Unmatched;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.springframework.stereotype.Component;

/** Verifies a provider's webhook on its raw bytes, and stores its events once before it is acknowledged. */
@Component
public class WebhookReceiver {
    /** A receipt with no attempt id can overtake the reply that names its message, by at most a call's timeout. */
    private static final Duration RETRY_WINDOW = Duration.ofMinutes(15);

    private static final Duration ALERT_AFTER = Duration.ofSeconds(30);
    private static final int MOST_BATCHES_IN_A_ROW = 20;

    public record Incoming(String account, WebhookRequest request) {}

    public record Verified(Account account, WebhookFormat format, WebhookRequest request) {}

    private final Accounts accounts;
    private final Adapters adapters;
    private final WebhookEventWriter writer;
    private final UnmatchedEventStore unmatched;
    private final Database database;
    private final Alerts alerts;
    private final ClusterMetrics clusterMetrics;
    private final Clock clock;
    private final ConfigurationStatus configuration;
    private final Shards shards;

    WebhookReceiver(
            Accounts accounts,
            Adapters adapters,
            WebhookEventWriter writer,
            UnmatchedEventStore unmatched,
            Database database,
            Alerts alerts,
            ClusterMetrics clusterMetrics,
            Clock clock,
            ConfigurationStatus configuration,
            Shards shards) {
        this.accounts = accounts;
        this.adapters = adapters;
        this.writer = writer;
        this.unmatched = unmatched;
        this.database = database;
        this.alerts = alerts;
        this.clusterMetrics = clusterMetrics;
        this.clock = clock;
        this.configuration = configuration;
        this.shards = shards;
    }

    public Verified verify(Incoming incoming) {
        Account account = accounts.named(incoming.account())
                .orElseThrow(() -> configuration.retryableIfStale(Problem.notFound("webhook")));
        WebhookFormat format = adapters.of(account).webhook().orElseThrow(() -> Problem.notFound("webhook"));
        return switch (format.verify(incoming.request())) {
            case VALID -> new Verified(account, format, incoming.request());
            case INVALID ->
                throw configuration.retryableIfStale(new Problem(
                        Problem.Code.BAD_SIGNATURE,
                        "The signature does not match. Check the account's secret and barid.public-url."));
            case MISSING_FOR_NOW ->
                throw Problem.unavailable("Send this again with its signature.", Duration.ofSeconds(5));
        };
    }

    public boolean takesEventsByGet(Incoming incoming) {
        return formatOf(incoming).filter(WebhookFormat::takesEventsByGet).isPresent();
    }

    private Optional<WebhookFormat> formatOf(Incoming incoming) {
        return accounts.named(incoming.account())
                .flatMap(account -> adapters.of(account).webhook());
    }

    public WebhookFormat.Acknowledgement shakeHands(Incoming incoming) {
        return formatOf(incoming)
                .flatMap(format -> format.handshake(incoming.request()))
                .map(answer -> new WebhookFormat.Acknowledgement("text/plain", answer))
                .orElseThrow(() -> configuration.retryableIfStale(Problem.notFound("webhook")));
    }

    public CompletableFuture<WebhookFormat.Acknowledgement> store(Verified webhook) {
        WebhookFormat format = webhook.format();
        return writer.store(webhook.account(), format.read(webhook.request()), format.isShared())
                .thenApply(committed -> format.acknowledgement());
    }

    /** For events that the hub fetched and verified itself. Returns once they are committed. */
    public void storeFetched(Account account, List<ProviderEvent> events) {
        GroupCommit.resultOf(writer.store(account, events, false));
    }

    /** Stores the fetched events that are about this account's messages, and returns the rest. */
    public List<ProviderEvent> offerFetched(Account account, List<ProviderEvent> events) {
        return database.inTransaction(Pool.WEBHOOKS, () -> writer.offer(account, events));
    }

    /** Offers the unmatched events to the handlers again, and raises an alert for those that stay unmatched. */
    public void retryUnmatched() {
        for (int batch = 0; batch < MOST_BATCHES_IN_A_ROW && shards.areReachable(); batch++) {
            if (database.inTransaction(Pool.BACKGROUND, this::retryDue) < UnmatchedEventStore.DUE_AT_ONCE) {
                return;
            }
        }
    }

    /** Returns how many were due. */
    private int retryDue() {
        Instant now = clock.instant();
        Map<String, List<Unmatched>> due = unmatched.takeDue(now, RETRY_WINDOW);
        due.forEach((name, rows) -> {
            var batches = Batches.splitByBytes(rows, row -> row.event().size());
            accounts.named(name).ifPresent(account -> batches.forEach(batch -> retry(account, batch, now)));
        });
        if (!due.isEmpty()) {
            // If a worker has gone meanwhile, this undoes a try that could match nothing and may have been their last.
            shards.awaitAllCommits();
        }
        return due.values().stream().mapToInt(List::size).sum();
    }

    private void retry(Account account, List<Unmatched> rows, Instant now) {
        var events = new LinkedHashMap<Unmatched, ProviderEvent>();
        rows.forEach(row -> events.put(row, unmatched.decrypt(row)));
        var left = Set.copyOf(writer.offer(account, List.copyOf(events.values())));
        unmatched.delete(rows.stream()
                .filter(row -> !left.contains(events.get(row)))
                .map(Unmatched::id)
                .toList());
        for (var row : rows) {
            Instant overdueAt = row.receivedAt().plus(ALERT_AFTER);
            if (left.contains(events.get(row)) && !overdueAt.isAfter(now)) {
                if (row.lastTriedAt().isBefore(overdueAt)) {
                    Database.afterCommit(() -> clusterMetrics.count(UnmappedReceipt.NO_MATCH.of(account), 1));
                }
                alerts.raise(
                        Alert.Kind.UNMAPPED_EVENT,
                        account.name(),
                        "A signed event matches nothing that the hub sent; it is kept");
            }
        }
    }
}

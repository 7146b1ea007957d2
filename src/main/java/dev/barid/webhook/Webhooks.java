package dev.barid.webhook;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.catalog.ConfigurationStatus;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Problem;
import dev.barid.platform.memory.Batches;
import dev.barid.platform.meter.Meters;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.provider.Adapters;
import dev.barid.provider.ProviderEvent;
import dev.barid.provider.WebhookFormat;
import dev.barid.provider.WebhookRequest;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Providers' calls to the hub: verified on their raw bytes, stored once, and only then answered. */
@Component
public class Webhooks {
    /** A receipt with no attempt id can overtake the reply that names its message, by at most a call's timeout. */
    private static final Duration OVERTAKING = Duration.ofMinutes(15);

    private static final Duration UNTIL_ALERT = Duration.ofSeconds(30);

    public record Incoming(String account, WebhookRequest request) {}

    public record Verified(Account account, WebhookFormat format, WebhookRequest request) {}

    private final Accounts accounts;
    private final Adapters adapters;
    private final EventWriter writer;
    private final UnmatchedEvents unmatched;
    private final Database database;
    private final Alerts alerts;
    private final Meters meters;
    private final Clock clock;
    private final ConfigurationStatus configuration;

    Webhooks(
            Accounts accounts,
            Adapters adapters,
            EventWriter writer,
            UnmatchedEvents unmatched,
            Database database,
            Alerts alerts,
            Meters meters,
            Clock clock,
            ConfigurationStatus configuration) {
        this.configuration = configuration;
        this.accounts = accounts;
        this.adapters = adapters;
        this.writer = writer;
        this.unmatched = unmatched;
        this.database = database;
        this.alerts = alerts;
        this.meters = meters;
        this.clock = clock;
    }

    public Verified verify(Incoming incoming) {
        Account account = accounts.named(incoming.account())
                .orElseThrow(() -> configuration.unlessStale(Problem.notFound("webhook")));
        WebhookFormat format = adapters.of(account).webhook().orElseThrow(() -> Problem.notFound("webhook"));
        return switch (format.verify(incoming.request())) {
            case VALID -> new Verified(account, format, incoming.request());
            case INVALID ->
                throw configuration.unlessStale(new Problem(
                        Problem.Code.BAD_SIGNATURE,
                        "The signature does not match. Check the account's secret and barid.public-url."));
            case MISSING_FOR_NOW ->
                throw Problem.tryLater(
                        Problem.Code.UNAVAILABLE, "Send this again with its signature.", Duration.ofSeconds(5));
        };
    }

    public WebhookFormat.Acknowledgement store(Verified webhook) {
        writer.store(
                webhook.account(),
                webhook.format().read(webhook.request()),
                webhook.format().isShared());
        return webhook.format().acknowledgement();
    }

    /** For events that the hub fetched and verified itself. Returns once they are committed. */
    public void storeFetched(Account account, List<ProviderEvent> events) {
        writer.store(account, events, false);
    }

    /** Commits those of the fetched events that are about this account's messages, and returns the rest. */
    public List<ProviderEvent> offerFetched(Account account, List<ProviderEvent> events) {
        return database.inTransaction(Pool.WEBHOOKS, () -> writer.offer(account, events));
    }

    public void retryUnmatched() {
        Instant now = clock.instant();
        database.runInTransaction(
                Pool.BACKGROUND,
                () -> unmatched.takeDue(now, OVERTAKING).stream()
                        .collect(groupingBy(UnmatchedEvents.Unmatched::account))
                        .forEach((name, rows) -> accounts.named(name)
                                .ifPresent(account -> Batches.of(
                                                rows, row -> row.event().size())
                                        .forEach(batch -> retry(account, batch, now)))));
    }

    private void retry(Account account, List<UnmatchedEvents.Unmatched> rows, Instant now) {
        var events = new LinkedHashMap<UnmatchedEvents.Unmatched, ProviderEvent>();
        rows.forEach(row -> events.put(row, unmatched.open(row)));
        var left = Set.copyOf(writer.offer(account, List.copyOf(events.values())));
        unmatched.remove(rows.stream()
                .filter(row -> !left.contains(events.get(row)))
                .map(UnmatchedEvents.Unmatched::id)
                .toList());
        for (var row : rows) {
            Instant overdueAt = row.receivedAt().plus(UNTIL_ALERT);
            if (left.contains(events.get(row)) && !overdueAt.isAfter(now)) {
                if (row.lastTriedAt().isBefore(overdueAt)) {
                    Database.afterCommit(() -> meters.count(UnmappedReceipt.NO_MATCH.of(account), 1));
                }
                alerts.raise(
                        Alert.Kind.UNMAPPED_EVENT,
                        account.name(),
                        "A signed event matches nothing that the hub sent; it is kept");
            }
        }
    }
}

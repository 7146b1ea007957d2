package dev.barid.notification.receipt;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.TrafficClass;
import dev.barid.notification.delivery.AttemptStore;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.database.Database;
import dev.barid.platform.meter.Measure;
import dev.barid.platform.meter.Meters;
import dev.barid.platform.meter.Series;
import dev.barid.provider.Account;
import dev.barid.provider.AttemptId;
import dev.barid.provider.ProviderEvent;
import dev.barid.provider.Report;
import dev.barid.webhook.UnmappedReceipt;
import dev.barid.webhook.WebhookHandler;
import java.time.Clock;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Stores the receipts of providers with their deliveries. {@link Folds} draws the conclusions. */
@Component
class Receipts implements WebhookHandler {
    private final AttemptStore attempts;
    private final EventStore events;
    private final Folds folds;
    private final Alerts alerts;
    private final Meters meters;
    private final Clock clock;

    Receipts(AttemptStore attempts, EventStore events, Folds folds, Alerts alerts, Meters meters, Clock clock) {
        this.attempts = attempts;
        this.events = events;
        this.folds = folds;
        this.alerts = alerts;
        this.meters = meters;
        this.clock = clock;
    }

    @Override
    public List<ProviderEvent> store(Account account, List<ProviderEvent> offered) {
        List<ProviderEvent.Receipt> placed = attempts.place(
                account,
                offered.stream()
                        .filter(ProviderEvent.Receipt.class::isInstance)
                        .map(ProviderEvent.Receipt.class::cast)
                        .toList());
        folds.foldLater(keep(account, placed, Event.Source.WEBHOOK));
        Set<String> taken = placed.stream().map(ProviderEvent::identity).collect(toSet());
        return offered.stream()
                .filter(event -> !taken.contains(event.identity()))
                .toList();
    }

    /** In the caller's transaction. Returns the deliveries for which something was new. */
    Map<UUID, TrafficClass> keep(Account account, List<ProviderEvent.Receipt> placed, Event.Source source) {
        if (placed.stream().anyMatch(receipt -> receipt.report() == Report.UNMAPPED)) {
            alerts.raise(
                    Alert.Kind.UNMAPPED_EVENT,
                    account.name(),
                    "A receipt has a status that the hub does not know; it is kept with its delivery");
        }
        List<EventStore.Added> added = placed.isEmpty() ? List.of() : events.add(placed, source, clock.instant());
        Database.afterCommit(() -> countOddOnes(account, added));
        return EventStore.Added.deliveriesOf(added);
    }

    private void countOddOnes(Account account, List<EventStore.Added> added) {
        var heard = new HashMap<AttemptId, List<Report>>();
        for (EventStore.Added event : added) {
            List<Report> earlier = heard.computeIfAbsent(event.attempt(), any -> new ArrayList<>(event.earlier()));
            if (event.report() == Report.UNMAPPED) {
                meters.count(UnmappedReceipt.UNKNOWN_STATUS.of(account), 1);
            } else if (TransitionTable.isRegression(event.channel(), event.report(), earlier)) {
                meters.count(new Series(Measure.REFUSED_REGRESSIONS, account.name(), "", ""), 1);
            }
            earlier.add(event.report());
        }
    }
}

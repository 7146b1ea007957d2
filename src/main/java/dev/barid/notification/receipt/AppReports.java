package dev.barid.notification.receipt;

import dev.barid.platform.Names;
import dev.barid.provider.AttemptId;
import dev.barid.provider.ProviderEvent;
import dev.barid.provider.Report;
import java.time.Clock;
import java.util.Collection;
import java.util.List;
import org.springframework.stereotype.Component;

/** What no provider reports: that a push arrived or was opened, and that an inbox message was stored or read. */
@Component
public class AppReports {
    private final EventStore events;
    private final Folds folds;
    private final Clock clock;

    AppReports(EventStore events, Folds folds, Clock clock) {
        this.events = events;
        this.folds = folds;
        this.clock = clock;
    }

    /** In the caller's transaction. One that was reported before changes nothing. */
    public void record(Collection<AttemptId> attempts, Report report) {
        if (attempts.isEmpty()) {
            return;
        }
        List<ProviderEvent.Receipt> receipts = attempts.stream()
                .map(attempt -> new ProviderEvent.Receipt(attempt, "", Names.of(report), report, null, null, ""))
                .toList();
        folds.foldLater(EventStore.Added.deliveriesOf(events.add(receipts, Event.Source.APP, clock.instant())));
    }
}

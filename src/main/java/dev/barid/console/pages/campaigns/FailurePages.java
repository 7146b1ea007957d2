package dev.barid.console.pages.campaigns;

import static java.util.Comparator.comparing;

import dev.barid.api.web.LongCallBulkhead;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Badge;
import dev.barid.console.view.CsvDownloads;
import dev.barid.console.view.Formats;
import dev.barid.console.view.Masking;
import dev.barid.console.view.ProviderCodes;
import dev.barid.console.view.ReasonTexts;
import dev.barid.console.view.SampleMessage;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryPlanner;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.StatusReason;
import dev.barid.notification.status.FailureReader;
import dev.barid.notification.status.NotificationView;
import dev.barid.tabular.CsvWriter;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Why a campaign's messages did not go out or did not arrive: counted by reason, and one by one as a download. */
@Component
class FailurePages implements ConsolePage {
    /** Counting by reason reads every delivery, so a larger campaign is counted only when someone asks. */
    private static final int COUNTED_AT_ONCE = 5_000;

    /** @param reason null for recipients who have no message on record */
    record Line(
            DeliveryState state, Badge badge, @Nullable StatusReason reason, String why, String detail, long count) {}

    /** For the partial {@code failures}. */
    record Failures(UUID notificationId, long failedInAll, boolean counted, List<Line> lines) {
        boolean hasUnlisted() {
            return lines.stream().anyMatch(line -> line.reason() == null);
        }
    }

    private final CampaignFinder finder;
    private final FailureReader reader;
    private final ProviderCodes codes;
    private final DeliveryPlanner planner;
    private final CsvDownloads downloads;
    private final LongCallBulkhead longCalls;

    FailurePages(
            CampaignFinder finder,
            FailureReader reader,
            ProviderCodes codes,
            DeliveryPlanner planner,
            CsvDownloads downloads,
            LongCallBulkhead longCalls) {
        this.finder = finder;
        this.reader = reader;
        this.codes = codes;
        this.planner = planner;
        this.downloads = downloads;
        this.longCalls = longCalls;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/campaigns/{id}/failures", request -> {
            CampaignRow row = finder.find(request);
            var model = Map.of("row", row, "failures", longCalls.run(() -> count(row.view())));
            return request.page(Tab.CAMPAIGNS, row.title(), "campaign-failures", model);
        });
        routes.get("/campaigns/{id}/failures.csv", request -> {
            UUID id = finder.find(request).id();
            return downloads.of("failures-" + id + ".csv", csv -> write(id, csv));
        });
    }

    Failures of(NotificationView view) {
        return totalOf(view) > 0 && view.progress().total() <= COUNTED_AT_ONCE
                ? count(view)
                : new Failures(view.notificationId(), totalOf(view), false, List.of());
    }

    private static long totalOf(NotificationView view) {
        return FailureReader.STATES.stream()
                .mapToLong(state -> view.counts().getOrDefault(state, 0L))
                .sum();
    }

    private Failures count(NotificationView view) {
        var counts = new LinkedHashMap<FailureReader.Cause, Long>();
        var unlisted = new EnumMap<>(view.counts());
        reader.forEach(view.notificationId(), failed -> {
            counts.merge(failed.cause(), 1L, Long::sum);
            unlisted.merge(failed.cause().state(), -1L, Long::sum);
        });
        var lines = new ArrayList<Line>();
        counts.forEach((cause, count) -> lines.add(new Line(
                cause.state(), Badge.of(cause.state()), cause.reason(), whyOf(cause, view), detailOf(cause), count)));
        unlisted.forEach((state, count) -> {
            if (count > 0 && FailureReader.STATES.contains(state)) {
                lines.add(new Line(state, Badge.of(state), null, whyUnlisted(state, view), "", count));
            }
        });
        lines.sort(comparing(Line::count).reversed());
        return new Failures(view.notificationId(), totalOf(view), true, lines);
    }

    private static String whyOf(FailureReader.Cause cause, NotificationView view) {
        return cause.reason() == StatusReason.CANCELLED && view.state() == NotificationView.State.CANCELLED
                ? "The campaign was cancelled while these waited."
                : ReasonTexts.of(cause.reason());
    }

    private static String whyUnlisted(DeliveryState state, NotificationView view) {
        if (state == DeliveryState.SUPPRESSED && view.state() == NotificationView.State.CANCELLED) {
            return "The campaign was cancelled before their turn came.";
        }
        return state == DeliveryState.EXPIRED
                ? "The campaign's time ran out before their turn came."
                : "No single message is on record for these, or no longer.";
    }

    private String detailOf(FailureReader.Cause cause) {
        return cause.account() == null || cause.code() == null
                ? ""
                : codes.describe(cause.account(), cause.code()) + ".";
    }

    private void write(UUID id, CsvWriter csv) {
        csv.row(
                "Row in the file",
                "User",
                "Address",
                "Channel",
                "Outcome",
                "Reason",
                "Explanation",
                "Provider's answer");
        reader.forEach(
                id,
                failed -> csv.row(
                        failed.plan().row(),
                        Masking.userId(failed.plan().userId()),
                        maskedAddressOf(failed.delivery()),
                        SampleMessage.nameOf(failed.plan().channel()),
                        Badge.of(failed.cause().state()).label(),
                        Formats.label(failed.cause().reason()),
                        ReasonTexts.of(failed.cause().reason()),
                        detailOf(failed.cause())));
    }

    private String maskedAddressOf(Delivery delivery) {
        return planner.readableAddresseeOf(delivery)
                .flatMap(addressee -> addressee.addressOn(delivery.plan().channel()))
                .map(Masking::address)
                .orElse("");
    }
}

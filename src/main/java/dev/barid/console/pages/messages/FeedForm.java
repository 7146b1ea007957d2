package dev.barid.console.pages.messages;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Formats;
import dev.barid.console.view.ReaderZone;
import dev.barid.console.view.SelectOption;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.StatusReason;
import dev.barid.delivery.feed.DeliveryFilter;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The feed's filters as its form and other pages' links give them.
 *
 * @param state a state's name, or that of a group of states; empty for all
 * @param since a span that ends at {@code until}, or an instant; empty for all
 */
record FeedForm(
        DeliveryFilter filter,
        String state,
        String since,
        @Nullable Instant until) {
    static final String[] FIELDS = {
        "tenant", "state", "type", "channel", "provider", "class", "notification", "reason", "since", "until"
    };

    private static final List<String> SPANS = List.of("10m", "1h", "24h", "7d", "30d");
    private static final Map<String, Set<DeliveryState>> GROUPS = Map.of(
            "", EnumSet.allOf(DeliveryState.class),
            "waiting", EnumSet.of(DeliveryState.PLANNED, DeliveryState.SENDING),
            "failed", EnumSet.of(DeliveryState.FAILED_PERMANENT, DeliveryState.EXPIRED, DeliveryState.DEAD_LETTER));

    static FeedForm read(Field query, Instant now) {
        String state = query.at("state").orElse("", FeedForm::stateName);
        Instant until = query.at("until").orNull(FeedForm::time);
        Instant end = until == null ? now : until;
        var filter = new DeliveryFilter(
                query.at("tenant").orNull(Parsers::name),
                null,
                query.at("notification").orNull(Parsers::id),
                query.at("type").orNull(Parsers::name),
                query.at("class").orNull(Parsers.among(TrafficClass.OF_MESSAGES)),
                query.at("channel").orNull(Parsers.oneOf(Channel.class)),
                GROUPS.containsKey(state) ? GROUPS.get(state) : EnumSet.of(DeliveryState.valueOf(state)),
                query.at("reason").orNull(Parsers.oneOf(StatusReason.class)),
                query.at("provider").orNull(Parsers::name),
                query.at("since")
                        .orElse(Instant.EPOCH, text -> isSpan(text) ? end.minus(Parsers.duration(text)) : time(text)));
        return new FeedForm(filter, state, query.at("since").orElse("", text -> text), until);
    }

    private static String stateName(String text) {
        String group = text.toLowerCase(Locale.ROOT);
        return GROUPS.containsKey(group)
                ? group
                : Parsers.oneOf(DeliveryState.class).apply(text).name();
    }

    private static boolean isSpan(String text) {
        return !text.contains("T");
    }

    /** A link gives an instant, and the form a time in the reader's zone. */
    private static Instant time(String text) {
        return text.matches("[-\\d]+T[:.\\d]+")
                ? Parsers.localTime(text).atZone(ReaderZone.get()).toInstant()
                : Parsers.instant(text);
    }

    List<SelectOption> states() {
        var options = new ArrayList<>(List.of(
                new SelectOption("waiting", "Not sent yet", state.equals("waiting")),
                new SelectOption("failed", "Failed, for any reason", state.equals("failed"))));
        Stream.of(DeliveryState.values())
                .filter(each -> !each.isPending() || each.name().equals(state))
                .forEach(each -> options.add(new SelectOption(
                        each.name(), Badge.of(each).label(), each.name().equals(state))));
        return options;
    }

    List<SelectOption> periods() {
        return Stream.concat(SPANS.stream(), Stream.of(since).filter(given -> !given.isEmpty()))
                .distinct()
                .map(each -> new SelectOption(
                        each,
                        isSpan(each) ? Formats.of(Parsers.duration(each)) : "From " + Formats.of(time(each)),
                        each.equals(since)))
                .toList();
    }

    String localUntil() {
        return until == null
                ? ""
                : until.truncatedTo(ChronoUnit.SECONDS)
                        .atZone(ReaderZone.get())
                        .toLocalDateTime()
                        .toString();
    }
}

package dev.barid.catalog.reader;

import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.MessageOutcome;
import dev.barid.catalog.StepCondition;
import dev.barid.catalog.WorkflowStep;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Cron;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.time.Duration;
import java.time.Instant;
import java.time.YearMonth;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one of a type's {@code steps}. {@link WorkflowReader} checks that they work together. */
final class StepReader {
    private static final List<String> KINDS = List.of("send", "wait", "digest");
    private static final String MAX_WINDOW = "31d";
    /** A time that falls due in every month comes again within two. */
    private static final Duration MAX_CALENDAR_WINDOW = Duration.ofDays(62);

    private static final int DEFAULT_KEEP = 20;
    private static final int MAX_KEEP = 100;

    private StepReader() {}

    static Optional<WorkflowStep> read(Field step) {
        List<String> kinds = KINDS.stream().filter(step.node()::has).toList();
        if (kinds.size() != 1) {
            step.reject("must have exactly one of: " + String.join(", ", KINDS));
            return Optional.empty();
        }
        Field value = step.at(kinds.get(0)).required();
        StepCondition condition = condition(step);
        WorkflowStep read = switch (kinds.get(0)) {
            case "send" ->
                new WorkflowStep.Send(
                        SendingRulesReader.channels(value),
                        step.at("template").orNull(Parsers::name),
                        List.of(),
                        condition);
            case "wait" ->
                new WorkflowStep.Wait(
                        value.orElse(Duration.ZERO, Parsers.durationUpTo(WorkflowReader.MAX_WAITS.toDays() + "d")),
                        step.nonEmptyAt("until").orNull(Parsers.oneOf(MessageOutcome.class)),
                        condition);
            default -> digest(value, condition);
        };
        step.rejectUnknownKeys();
        return Optional.of(read);
    }

    private static @Nullable StepCondition condition(Field step) {
        Field wanted = step.nonEmptyAt("if");
        Field unwanted = step.nonEmptyAt("unless");
        unwanted.rejectIf(wanted.isPresent() && unwanted.isPresent(), "cannot be given beside if");
        return (wanted.isPresent() ? wanted : unwanted).orNull(text -> {
            if (text.startsWith(StepCondition.PARAM_PREFIX)) {
                return new StepCondition(wanted.isPresent(), null, text.substring(StepCondition.PARAM_PREFIX.length()));
            }
            MessageOutcome outcome = Stream.of(MessageOutcome.values())
                    .filter(each -> each.name().equalsIgnoreCase(text))
                    .findFirst()
                    .orElseThrow(() -> new BadValue("must be delivered, read, failed or params.<name>"));
            return new StepCondition(wanted.isPresent(), outcome, null);
        });
    }

    private static WorkflowStep.Digest digest(Field digest, @Nullable StepCondition condition) {
        Field at = digest.at("at");
        Field sliding = digest.at("sliding");
        Field maxWait = digest.at("max_wait");
        // `sliding: 5m` is short for `window: 5m, sliding: true`.
        boolean isSpan = sliding.node().isString() && !digest.at("window").isPresent();
        Field windowField = isSpan ? sliding : digest.at("window");
        boolean slides = isSpan || sliding.orElse(false, Parsers::bool);
        digest.rejectIf(at.isPresent() == windowField.isPresent(), "must have either a window or an at");
        sliding.rejectIf(slides && at.isPresent(), "cannot be given beside at");
        maxWait.rejectIf(slides != maxWait.isPresent(), slides ? "is required for a sliding window" : "needs sliding");

        Duration window = windowField.orNull(Parsers.durationUpTo(MAX_WINDOW));
        Duration longest =
                maxWait.orElse(requireNonNullElse(window, MAX_CALENDAR_WINDOW), Parsers.durationUpTo(MAX_WINDOW));
        maxWait.rejectIf(window != null && longest.compareTo(window) < 0, "must be at least as long as the window");
        var read = new WorkflowStep.Digest(
                digest.at("by").list(Parsers::nonBlank).stream()
                        .distinct()
                        .sorted()
                        .toList(),
                window,
                longest,
                at.orNull(StepReader::closingTimes),
                digest.at("keep").orElse(DEFAULT_KEEP, Parsers.integer(0, MAX_KEEP)),
                digest.at("leading").orElse(false, Parsers::bool),
                condition);
        digest.rejectUnknownKeys();
        return read;
    }

    private static Cron closingTimes(String text) {
        Cron cron = Cron.parse(text);
        // The calendar's weekdays and leap years repeat after 28 years.
        for (var month = YearMonth.of(2000, 1); month.getYear() < 2028; month = month.plusMonths(1)) {
            Instant start =
                    month.atDay(1).atStartOfDay().toInstant(ZoneOffset.UTC).minusSeconds(1);
            BadValue.check(
                    YearMonth.from(cron.next(start, ZoneOffset.UTC).atOffset(ZoneOffset.UTC))
                            .equals(month),
                    "must fall due in every month");
        }
        return cron;
    }
}

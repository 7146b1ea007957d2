package dev.barid.provider.support.tracking;

import dev.barid.infra.Ids;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Reads a provider's JSON into values that PostgreSQL can store. A blank or ill-typed value counts as absent. */
public final class LenientJson {
    private static final int MAX_SHORT_TEXT = 128;
    private static final int MAX_LONG_TEXT = 1_000;
    private static final Instant END_OF_TIME = Instant.parse("9999-12-31T00:00:00Z");
    private static final Pattern LOCAL_TIME =
            Pattern.compile("\\d{4}-\\d\\d-\\d\\d(T\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,9})?)?(Z|[+-]\\d\\d:\\d\\d)?)?");

    private LenientJson() {}

    /** A status, a code or an id. */
    public static Optional<String> shortText(JsonNode node) {
        return storable(textOf(node), MAX_SHORT_TEXT);
    }

    public static Optional<String> longText(JsonNode node) {
        return storable(textOf(node), MAX_LONG_TEXT);
    }

    /** Returns the number in upper case. */
    public static Optional<String> trackingNumber(JsonNode node) {
        return storable(textOf(node).toUpperCase(Locale.ROOT), MAX_SHORT_TEXT);
    }

    public static Optional<Long> integer(JsonNode node) {
        return shortText(node).filter(digits -> digits.matches("-?\\d{1,18}")).map(Long::valueOf);
    }

    /** Takes only the full form, as {@link UUID} would also take another system's {@code 1-2-3-4-5}. */
    public static Optional<UUID> uuid(JsonNode node) {
        return shortText(node).filter(text -> text.length() == 36).flatMap(Ids::parse);
    }

    /** An ISO date, or date and time, with or without an offset. */
    public static boolean isLocalTime(String text) {
        return LOCAL_TIME.matcher(text).matches();
    }

    public static Optional<Instant> instant(JsonNode node) {
        return shortText(node).flatMap(LenientJson::instant);
    }

    /** Absent if the time has no offset. */
    public static Optional<Instant> instant(String text) {
        try {
            Instant instant = OffsetDateTime.parse(text).toInstant();
            return isPlausible(instant.getEpochSecond()) ? Optional.of(instant) : Optional.empty();
        } catch (DateTimeParseException noInstant) {
            return Optional.empty();
        }
    }

    /** The days that an object's fields begin with, as they are written, whatever time and offset follow. */
    public static List<LocalDate> days(JsonNode node, String... fields) {
        return Stream.of(fields)
                .flatMap(field -> shortText(node.path(field)).flatMap(LenientJson::day).stream())
                .toList();
    }

    private static Optional<LocalDate> day(String text) {
        try {
            // Programs write the year 1, 1970 or 9999 for a date that is not set.
            return Optional.of(LocalDate.parse(text.split("[T ]", 2)[0])).filter(day -> day.getYear() / 100 == 20);
        } catch (DateTimeParseException noDay) {
            return Optional.empty();
        }
    }

    public static Optional<Instant> epochSecond(long second) {
        return isPlausible(second) ? Optional.of(Instant.ofEpochSecond(second)) : Optional.empty();
    }

    /** The objects in an array. */
    public static Stream<JsonNode> objects(JsonNode node) {
        return node.isArray() ? node.valueStream().filter(JsonNode::isObject) : Stream.empty();
    }

    private static boolean isPlausible(long epochSecond) {
        return epochSecond > 0 && epochSecond < END_OF_TIME.getEpochSecond();
    }

    private static String textOf(JsonNode node) {
        return node.isString() || node.isIntegralNumber() ? node.asString() : "";
    }

    private static Optional<String> storable(String text, int maxLength) {
        String kept = text.strip()
                .codePoints()
                .filter(point -> point != 0 && Character.getType(point) != Character.SURROGATE)
                .limit(maxLength)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString()
                .strip();
        return kept.isEmpty() ? Optional.empty() : Optional.of(kept);
    }
}

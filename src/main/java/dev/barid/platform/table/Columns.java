package dev.barid.platform.table;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Looks up what a heading or a bare value means in a {@link Layout}. */
final class Columns {
    enum Role {
        IDENTIFYING,
        KNOWN,
        OTHER
    }

    /** The key is empty for a heading with no letter or digit. */
    record Meaning(String key, Role role) {}

    private final Layout layout;
    private final Map<String, Meaning> byPlainHeading = new HashMap<>();

    /** The key that each fallback stands in for, in the order of their rank. */
    private final Map<String, String> keyByFallback = new LinkedHashMap<>();

    Columns(Layout layout) {
        this.layout = layout;
        layout.identifying().forEach(column -> add(column, Role.IDENTIFYING));
        layout.others().forEach(column -> add(column, Role.KNOWN));
    }

    private void add(Column column, Role role) {
        headingsOf(column)
                .forEach(heading -> byPlainHeading.putIfAbsent(Column.plain(heading), new Meaning(column.key(), role)));
        for (String heading : column.fallbacks()) {
            String plain = Column.plain(heading);
            byPlainHeading.putIfAbsent(plain, new Meaning(plain, role));
            keyByFallback.putIfAbsent(plain, column.key());
        }
    }

    /** Adds to a file's headings each key that it has only under a fallback, and returns those keys with their fallbacks. */
    Map<String, String> applyFallbacks(Map<String, String> headings) {
        var applied = new HashMap<String, String>();
        keyByFallback.forEach((fallback, key) -> {
            String spelling = headings.get(fallback);
            if (spelling != null && headings.putIfAbsent(key, spelling) == null) {
                applied.put(key, fallback);
            }
        });
        return applied;
    }

    /** The key of the layout's column that a heading names, or may stand in for. */
    String layoutKeyOf(Meaning meaning) {
        return keyByFallback.getOrDefault(meaning.key(), meaning.key());
    }

    boolean isPreferred(String heading) {
        return layout.identifying().stream()
                .flatMap(column -> column.preferred().stream())
                .map(Column::plain)
                .anyMatch(Column.plain(heading)::equals);
    }

    /** Where an outranked cell goes, if the layout has a {@link Column#second} for it. */
    Optional<Meaning> secondOf(Meaning meaning) {
        String key = Column.of(meaning.key()).second().key();
        return layout.others().stream()
                .filter(column -> column.key().equals(key))
                .findAny()
                .map(any -> new Meaning(key, meaning.role()));
    }

    private static Stream<String> headingsOf(Column column) {
        return Stream.concat(Stream.of(column.key()), column.headings().stream());
    }

    Meaning meaningOf(String heading) {
        String plain = Column.plain(heading);
        return byPlainHeading.getOrDefault(plain, new Meaning(plain, Role.OTHER));
    }

    Optional<String> guess(String value) {
        return value.isEmpty() ? Optional.empty() : layout.guess().apply(value);
    }

    /** A number counts by its digits, whatever its format makes of them. */
    Optional<String> guess(Cell cell) {
        BigDecimal number = cell.number();
        return cell.isoDate() != null
                ? Optional.empty()
                : guess(number == null ? cell.identifier() : number.toPlainString());
    }

    String firstIdentifyingKey() {
        return layout.identifying().get(0).key();
    }

    String identifyingHeadings() {
        return layout.identifying().stream()
                .flatMap(Columns::headingsOf)
                .distinct()
                .collect(Collectors.joining(", "));
    }
}

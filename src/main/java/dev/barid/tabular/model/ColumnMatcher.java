package dev.barid.tabular.model;

import java.math.BigDecimal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Matches a heading, or a value without a heading, to a column of a {@link TableLayout}. */
public final class ColumnMatcher {
    public enum Role {
        IDENTIFYING,
        KNOWN,
        OTHER
    }

    /** The key is empty for a heading with no letter or digit. */
    public record Match(String key, Role role) {}

    private final TableLayout layout;
    private final Map<String, Match> byNormalizedHeading = new HashMap<>();

    /** The key that each fallback heading stands in for, in order of preference. */
    private final Map<String, String> keyByFallback = new LinkedHashMap<>();

    public ColumnMatcher(TableLayout layout) {
        this.layout = layout;
        layout.identifying().forEach(column -> add(column, Role.IDENTIFYING));
        layout.others().forEach(column -> add(column, Role.KNOWN));
    }

    private void add(Column column, Role role) {
        var match = new Match(column.key(), role);
        headingsOf(column).forEach(heading -> byNormalizedHeading.putIfAbsent(Column.normalize(heading), match));
        for (String heading : column.fallbacks()) {
            String normalized = Column.normalize(heading);
            byNormalizedHeading.putIfAbsent(normalized, new Match(normalized, role));
            keyByFallback.putIfAbsent(normalized, column.key());
        }
    }

    /** Adds each key that the file has only under a fallback heading. Returns those keys with their fallbacks. */
    public Map<String, String> applyFallbacks(Map<String, String> headings) {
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
    String layoutKeyOf(Match match) {
        return keyByFallback.getOrDefault(match.key(), match.key());
    }

    boolean isPreferred(String heading) {
        return layout.identifying().stream()
                .flatMap(column -> column.preferred().stream())
                .map(Column::normalize)
                .anyMatch(Column.normalize(heading)::equals);
    }

    /** Returns where the cell that lost to a preferred one goes, if the layout has a {@link Column#secondary}. */
    Optional<Match> secondaryOf(Match match) {
        Column secondary = Column.of(match.key()).secondary();
        return Optional.of(new Match(secondary.key(), match.role()))
                .filter(any -> layout.others().contains(secondary));
    }

    private static Stream<String> headingsOf(Column column) {
        return Stream.concat(Stream.of(column.key()), column.headings().stream());
    }

    public Match match(String heading) {
        String normalized = Column.normalize(heading);
        return byNormalizedHeading.getOrDefault(normalized, new Match(normalized, Role.OTHER));
    }

    public boolean isIdentifying(String heading) {
        return match(heading).role() == Role.IDENTIFYING;
    }

    public Optional<String> guessKey(String value) {
        return value.isEmpty() ? Optional.empty() : layout.guessKey().apply(value);
    }

    /** A number counts by its digits, whatever its format makes of them. */
    Optional<String> guessKey(Cell cell) {
        BigDecimal number = cell.number();
        return cell.isoDate() != null
                ? Optional.empty()
                : guessKey(number == null ? cell.identifier() : number.toPlainString());
    }

    public String firstIdentifyingKey() {
        return layout.identifying().get(0).key();
    }

    String identifyingHeadings() {
        return layout.identifying().stream()
                .flatMap(ColumnMatcher::headingsOf)
                .distinct()
                .collect(Collectors.joining(", "));
    }
}

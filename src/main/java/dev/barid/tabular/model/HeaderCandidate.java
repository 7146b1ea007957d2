package dev.barid.tabular.model;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A row with an identifying heading. It may be the header, a note such as "Check name, phone, address", or a row of
 * data whose channel is "email". The rows below it tell these apart.
 *
 * @param firstAddressRow the first row that has an address under a heading of that kind, or zero
 * @param knownHeadings how many of its cells are headings of the layout
 * @param sharedWidth how many columns it has in common with the widest row below
 */
public record HeaderCandidate(RawRow row, int firstAddressRow, int knownHeadings, int sharedWidth) {
    /** Prefers a candidate over the topmost address, then more known headings, then the row nearest that address. */
    private static final Comparator<HeaderCandidate> BY_ADDRESSES = Comparator.comparingInt(
                    (HeaderCandidate candidate) -> -candidate.firstAddressRow())
            .thenComparingInt(HeaderCandidate::knownHeadings)
            .thenComparingInt(candidate -> candidate.row().number());

    /** Without addresses below, as in a list of user ids, prefers the first row that is as wide as the table. */
    private static final Comparator<HeaderCandidate> BY_SHAPE = Comparator.comparingInt(HeaderCandidate::sharedWidth)
            .thenComparingInt(candidate -> -candidate.row().number());

    /** The greatest candidate is the header. Candidates may come from reading one file with different separators. */
    public static final Comparator<HeaderCandidate> LIKELIHOOD = Comparator.comparing(HeaderCandidate::hasAddressBelow)
            .thenComparing((a, b) -> (a.hasAddressBelow() ? BY_ADDRESSES : BY_SHAPE).compare(a, b))
            .thenComparingInt(candidate -> candidate.row().fieldCount());

    public static Optional<HeaderCandidate> likeliest(List<RawRow> top, ColumnMatcher columns) {
        return IntStream.range(0, top.size())
                .mapToObj(i -> of(top.get(i), top.subList(i + 1, top.size()), columns))
                .flatMap(Optional::stream)
                .max(LIKELIHOOD);
    }

    private static Optional<HeaderCandidate> of(RawRow row, List<RawRow> below, ColumnMatcher columns) {
        var identifying = new HashMap<Integer, String>();
        int known = 0;
        for (Cell cell : row.cells()) {
            ColumnMatcher.Match match = columns.match(cell.text());
            if (match.role() == ColumnMatcher.Role.IDENTIFYING) {
                identifying.put(cell.column(), columns.layoutKeyOf(match));
            }
            if (match.role() != ColumnMatcher.Role.OTHER) {
                known++;
            }
        }
        if (identifying.isEmpty()) {
            return Optional.empty();
        }
        Predicate<Cell> isAddress = cell -> identifying.containsKey(cell.column())
                && columns.guessKey(cell).equals(Optional.of(identifying.get(cell.column())));
        int firstAddressRow = below.stream()
                .filter(lower -> lower.cells().stream().anyMatch(isAddress))
                .mapToInt(RawRow::number)
                .findFirst()
                .orElse(0);
        if (firstAddressRow == 0
                && row.cells().stream().anyMatch(cell -> columns.guessKey(cell).isPresent())) {
            // This is data: an address beside the word "email", in a file whose header is missing or unknown.
            return Optional.empty();
        }
        int widestBelow = below.stream().mapToInt(RawRow::width).max().orElse(0);
        return Optional.of(new HeaderCandidate(row, firstAddressRow, known, Math.min(row.width(), widestBelow)));
    }

    private boolean hasAddressBelow() {
        return firstAddressRow > 0;
    }
}

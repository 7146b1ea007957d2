package dev.barid.platform.table;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A row with an identifying heading. That may be the header, but also a note such as "Check name, phone, address", or
 * a row of data whose channel is "email". The rows below tell them apart.
 *
 * @param firstAddressRow the first row that has an address under a heading of that kind, or zero
 * @param known how many of its cells are headings of the layout
 * @param spanned how many columns it has in common with the widest row below
 */
record Candidate(Row row, int firstAddressRow, int known, int spanned) {
    /** Of those over the topmost address, the fullest, and then the nearest. */
    private static final Comparator<Candidate> BY_ADDRESSES = Comparator.comparingInt(
                    (Candidate candidate) -> -candidate.firstAddressRow())
            .thenComparingInt(Candidate::known)
            .thenComparingInt(candidate -> candidate.row().number());

    /** With nothing to recognise below, as in a list of user ids, the first that is as wide as the table. */
    private static final Comparator<Candidate> BY_SHAPE = Comparator.comparingInt(Candidate::spanned)
            .thenComparingInt(candidate -> -candidate.row().number());

    /** The greatest is the header. Candidates may come from reading one file with different separators. */
    static final Comparator<Candidate> LIKELIHOOD = Comparator.comparing(Candidate::standsOverAddress)
            .thenComparing((a, b) -> (a.standsOverAddress() ? BY_ADDRESSES : BY_SHAPE).compare(a, b))
            .thenComparingInt(candidate -> candidate.row().fields());

    static Optional<Candidate> likeliest(List<Row> top, Columns columns) {
        return IntStream.range(0, top.size())
                .mapToObj(i -> of(top.get(i), top.subList(i + 1, top.size()), columns))
                .flatMap(Optional::stream)
                .max(LIKELIHOOD);
    }

    private static Optional<Candidate> of(Row row, List<Row> below, Columns columns) {
        var identifying = new HashMap<Integer, String>();
        int known = 0;
        for (Cell cell : row.cells()) {
            Columns.Meaning meaning = columns.meaningOf(cell.text());
            if (meaning.role() == Columns.Role.IDENTIFYING) {
                identifying.put(cell.column(), columns.layoutKeyOf(meaning));
            }
            if (meaning.role() != Columns.Role.OTHER) {
                known++;
            }
        }
        if (identifying.isEmpty()) {
            return Optional.empty();
        }
        Predicate<Cell> isAddress = cell -> identifying.containsKey(cell.column())
                && columns.guess(cell).equals(Optional.of(identifying.get(cell.column())));
        int firstAddressRow = below.stream()
                .filter(lower -> lower.cells().stream().anyMatch(isAddress))
                .mapToInt(Row::number)
                .findFirst()
                .orElse(0);
        if (firstAddressRow == 0
                && row.cells().stream().anyMatch(cell -> columns.guess(cell).isPresent())) {
            // An address beside the word "email", in a file whose real header is missing or unknown.
            return Optional.empty();
        }
        int widestBelow = below.stream().mapToInt(Row::width).max().orElse(0);
        return Optional.of(new Candidate(row, firstAddressRow, known, Math.min(row.width(), widestBelow)));
    }

    private boolean standsOverAddress() {
        return firstAddressRow > 0;
    }
}

package dev.barid.console.view;

import java.util.List;
import java.util.stream.Stream;

/** Shares of a whole, side by side. Positions and widths are percentages, for SVG. */
public record StackedBar(List<Piece> pieces) {
    public static final StackedBar EMPTY = new StackedBar(List.of());

    /** @param kind the stylesheet's class that colours it */
    public record Piece(String kind, double x, double width) {}

    public StackedBar plus(Object kind, double share) {
        double x = pieces.stream().mapToDouble(Piece::width).sum();
        double width = Math.min(100 - x, Math.round(share * 1000) / 10.0);
        return width > 0
                ? new StackedBar(Stream.concat(pieces.stream(), Stream.of(new Piece(kind.toString(), x, width)))
                        .toList())
                : this;
    }

    public StackedBar plus(Object kind, long count, long of) {
        return of == 0 ? this : plus(kind, (double) count / of);
    }
}

package dev.barid.console;

import java.util.List;
import java.util.stream.Stream;

/** Shares of a whole, side by side. Their places are percentages, for SVG. */
public record Bar(List<Piece> pieces) {
    public static final Bar EMPTY = new Bar(List.of());

    /** @param kind the stylesheet's class that colours it */
    public record Piece(String kind, double x, double width) {}

    public Bar plus(Object kind, double share) {
        double x = pieces.stream().mapToDouble(Piece::width).sum();
        double width = Math.min(100 - x, Math.round(share * 1000) / 10.0);
        return width > 0
                ? new Bar(Stream.concat(pieces.stream(), Stream.of(new Piece(kind.toString(), x, width)))
                        .toList())
                : this;
    }

    public Bar plus(Object kind, long count, long of) {
        return of == 0 ? this : plus(kind, (double) count / of);
    }
}

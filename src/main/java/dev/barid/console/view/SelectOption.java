package dev.barid.console.view;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One option of a {@code <select>}, for the partial {@code option}. */
public record SelectOption(String value, String label, boolean chosen) {
    /** An option for each value, labelled with that value. */
    public static List<SelectOption> among(Stream<?> values, @Nullable Object chosen) {
        return values.map(value -> new SelectOption(value.toString(), value.toString(), value.equals(chosen)))
                .toList();
    }
}

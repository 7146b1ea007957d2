package dev.barid.infra.db;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One column of the rows that a store writes.
 *
 * @param value a UUID, text, number, boolean, instant or encrypted value, or a list of texts or ids
 */
public record CopyColumn<T>(String name, Function<T, @Nullable Object> value) {}

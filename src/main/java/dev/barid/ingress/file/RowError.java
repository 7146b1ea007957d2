package dev.barid.ingress.file;

import org.jspecify.annotations.Nullable;

/** @param column as the file spells it; null if the row as a whole is at fault */
public record RowError(int row, @Nullable String column, String reason) {}

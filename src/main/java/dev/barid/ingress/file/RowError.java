package dev.barid.ingress.file;

import org.jspecify.annotations.Nullable;

/** @param column as the file spells it; null for a fault of the whole row */
public record RowError(int row, @Nullable String column, String reason) {}

package dev.barid.ingress.file;

import org.jspecify.annotations.Nullable;

/** One line of an import's report. The column is spelt as in the file, and is null for a fault of the whole row. */
public record RowError(int row, @Nullable String column, String reason) {}

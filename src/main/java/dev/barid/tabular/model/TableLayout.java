package dev.barid.tabular.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * The columns that a caller expects in a table.
 *
 * @param identifying a row with one of these headings may be the header
 * @param guessKey names the identifying column that a value could belong to. It helps to find the header, and to read a
 *     list that has none
 */
public record TableLayout(List<Column> identifying, List<Column> others, Function<String, Optional<String>> guessKey) {}

package dev.barid.tabular.model;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * What a reader expects of a table.
 *
 * @param identifying the header is a row that has one of these
 * @param guessKey names the identifying column that a value could stand in, which finds the header, or does without one
 */
public record TableLayout(List<Column> identifying, List<Column> others, Function<String, Optional<String>> guessKey) {}

package dev.barid.infra.metrics;

/** One line of a measure. What does not apply is empty. */
public record Series(Metric metric, String account, String lane, String detail) {}

package dev.barid.infra.metrics;

/** One time series of a metric. A label that does not apply is empty. */
public record Series(Metric metric, String account, String lane, String detail) {}

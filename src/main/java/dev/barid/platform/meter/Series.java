package dev.barid.platform.meter;

/** One line of a measure. What does not apply is empty. */
public record Series(Measure measure, String account, String lane, String detail) {}

package dev.barid.ratelimit;

/** A traffic class's fractions of a budget: what it always gets, and what it never exceeds. */
public record ClassShare(double reserved, double ceiling) {}

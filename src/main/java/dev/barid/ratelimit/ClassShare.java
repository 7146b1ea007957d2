package dev.barid.ratelimit;

/** A class's part of a budget, as fractions: what it always gets, and what it never exceeds. */
public record ClassShare(double reserved, double ceiling) {}

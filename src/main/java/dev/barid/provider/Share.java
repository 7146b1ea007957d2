package dev.barid.provider;

/** A class's part of a budget, as fractions: what it always gets, and what it never exceeds. */
public record Share(double reserved, double ceiling) {}

package dev.barid.recipient;

/** A user or an address as one tenant knows it. See {@link Subjects}. */
public record Subject(String tenant, String hash) {}

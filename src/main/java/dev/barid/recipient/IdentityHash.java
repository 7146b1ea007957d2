package dev.barid.recipient;

/** A user or an address as one tenant knows it. See {@link IdentityHasher}. */
public record IdentityHash(String tenant, String hash) {}

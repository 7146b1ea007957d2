package dev.barid.recipient;

/** The keyed hash of a user id or an address, within one tenant. See {@link IdentityHasher}. */
public record IdentityHash(String tenant, String hash) {}

package dev.barid.queue;

/** One tenant's ready work in a lane, as far as it may use the same accounts. */
public record FairnessKey(AccountOrder accounts, String tenant) {}

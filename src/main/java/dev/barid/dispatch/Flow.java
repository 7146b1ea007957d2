package dev.barid.dispatch;

/** One tenant's ready work in a lane, as far as it may use the same accounts. */
public record Flow(AccountOrder accounts, String tenant) {}

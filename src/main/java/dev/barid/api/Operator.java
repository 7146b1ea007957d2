package dev.barid.api;

import dev.barid.platform.Secret;

/** Someone who may log in on the management port. */
public record Operator(String user, Secret password, Role role) {
    public enum Role {
        ADMIN,
        /** Reads, and changes nothing. */
        SUPPORT
    }
}

package dev.barid.campaign;

import java.util.UUID;

/** Some consecutive members of one zone, which the campaign's cursor has passed and which have no deliveries yet. */
record Slice(UUID id, ZoneCursor from, int members) {
    static final int MAX_MEMBERS = 2_000;
}

package dev.barid.notification.audience;

import java.util.UUID;

/** A position among one zone's members of an audience, from 0. */
public record Place(UUID audienceId, String zone, int position) {
    public Place plus(int members) {
        return new Place(audienceId, zone, position + members);
    }
}

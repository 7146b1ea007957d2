package dev.barid.ingress.file.drop;

import dev.barid.catalog.Tenant;
import java.nio.file.Path;
import java.util.Set;

/** A file that has settled, and whose it is. */
public record DroppedFile(Tenant tenant, Kind kind, DropFolder folder, Path file, FileStamp stamp) {
    public enum Kind {
        CONSENTS,
        USERS,
        NOTIFICATIONS,
        /** Notifications of a bulk type. */
        CAMPAIGNS,
        SHIPMENTS,
        BACKFILL;

        /** Those that record opt-outs, and so go before what is sent. */
        static final Set<Kind> WITH_OPT_OUTS = Set.of(CONSENTS, USERS);

        boolean sends() {
            return this == NOTIFICATIONS || this == CAMPAIGNS;
        }
    }
}

package dev.barid.ingress.file.drop;

import dev.barid.catalog.Tenant;
import java.nio.file.Path;
import java.util.Set;

/** A file in a drop folder that has stopped changing, with its tenant and kind. */
public record DroppedFile(Tenant tenant, Kind kind, DropFolder folder, Path file, FileStamp stamp) {
    public enum Kind {
        CONSENTS,
        USERS,
        NOTIFICATIONS,
        /** Notifications of a bulk type. */
        CAMPAIGNS,
        SHIPMENTS,
        BACKFILL;

        /** These kinds record opt-outs, and so are imported before the kinds that send. */
        static final Set<Kind> WITH_OPT_OUTS = Set.of(CONSENTS, USERS);

        boolean sends() {
            return this == NOTIFICATIONS || this == CAMPAIGNS;
        }
    }
}

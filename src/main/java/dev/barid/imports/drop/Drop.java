package dev.barid.imports.drop;

import dev.barid.catalog.Tenant;
import java.nio.file.Path;

/** A file that has settled, and whose it is. */
public record Drop(Tenant tenant, Kind kind, DropFolder folder, Path file, Stamp stamp) {
    /** In the order in which a tenant's files are read, so that a campaign meets the opt-outs dropped beside it. */
    public enum Kind {
        CONSENTS,
        USERS,
        NOTIFICATIONS
    }
}

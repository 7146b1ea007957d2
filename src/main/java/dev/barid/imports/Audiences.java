package dev.barid.imports;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.notification.audience.Audience;
import dev.barid.notification.audience.AudienceChunks;
import dev.barid.notification.audience.AudienceStore;
import dev.barid.notification.audience.AudienceWriter;
import dev.barid.platform.alert.Trouble;
import dev.barid.recipient.ProfileStore;
import java.io.IOException;
import java.time.Clock;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

/** Makes audiences from files. */
@Component
public class Audiences {
    /** What follows an import. Whatever it does not keep is discarded. */
    public interface Use<T> {
        T of(Audience draft, Runnable keep) throws IOException;
    }

    private final AudienceStore store;
    private final AudienceChunks chunks;
    private final Catalog catalog;
    private final ProfileStore profiles;
    private final Trouble trouble;
    private final Clock clock;

    Audiences(
            AudienceStore store,
            AudienceChunks chunks,
            Catalog catalog,
            ProfileStore profiles,
            Trouble trouble,
            Clock clock) {
        this.store = store;
        this.chunks = chunks;
        this.catalog = catalog;
        this.profiles = profiles;
        this.trouble = trouble;
        this.clock = clock;
    }

    /** @throws Problem if the file as a whole is refused */
    public <T> T read(Tenant tenant, Source source, Report report, Use<T> use) throws IOException {
        return read(tenant, source, AudienceImport.Check.NONE, report, use);
    }

    <T> T read(Tenant tenant, Source source, AudienceImport.Check check, Report report, Use<T> use) throws IOException {
        var writer = new AudienceWriter(store, tenant.name(), clock.instant());
        try {
            Audience draft = new AudienceImport(
                            tenant,
                            profiles,
                            writer,
                            chunks,
                            Marks.of(tenant, catalog),
                            check,
                            report,
                            source.scratch())
                    .read(source);
            return use.of(draft, () -> store.keep(draft));
        } finally {
            discardQuietly(writer);
        }
    }

    /** A failure here must not hide the import's own, and upkeep removes what is left. */
    private void discardQuietly(AudienceWriter writer) {
        try {
            writer.discardUnlessKept();
        } catch (DataAccessException e) {
            trouble.report("Discarding an audience", e);
        }
    }
}

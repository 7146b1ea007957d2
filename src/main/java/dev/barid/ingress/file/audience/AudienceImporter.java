package dev.barid.ingress.file.audience;

import dev.barid.audience.Audience;
import dev.barid.audience.AudienceChunkStore;
import dev.barid.audience.AudienceStore;
import dev.barid.audience.AudienceWriter;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.audience.AudienceFileReader.RowCheck;
import dev.barid.ingress.file.consent.ConsentAnswerReader;
import dev.barid.recipient.ProfileStore;
import java.io.IOException;
import java.time.Clock;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

@Component
public class AudienceImporter {
    /** Receives the imported audience, which is discarded unless the handler publishes it. */
    public interface DraftHandler<T> {
        T handle(Audience draft, Runnable publish) throws IOException;
    }

    private final AudienceStore store;
    private final AudienceChunkStore chunks;
    private final Catalog catalog;
    private final ProfileStore profiles;
    private final ThrottledLog failureLog;
    private final Clock clock;

    AudienceImporter(
            AudienceStore store,
            AudienceChunkStore chunks,
            Catalog catalog,
            ProfileStore profiles,
            ThrottledLog failureLog,
            Clock clock) {
        this.store = store;
        this.chunks = chunks;
        this.catalog = catalog;
        this.profiles = profiles;
        this.failureLog = failureLog;
        this.clock = clock;
    }

    /** @throws Problem if the file as a whole is refused */
    public <T> T read(Tenant tenant, ImportSource source, ImportReport report, DraftHandler<T> handler)
            throws IOException {
        return read(tenant, source, RowCheck.NONE, report, handler);
    }

    <T> T read(Tenant tenant, ImportSource source, RowCheck rowCheck, ImportReport report, DraftHandler<T> handler)
            throws IOException {
        var writer = new AudienceWriter(store, tenant.name(), clock.instant());
        try {
            var answers = ConsentAnswerReader.of(tenant, catalog);
            var reader = new AudienceFileReader(tenant, profiles, writer, answers, rowCheck, report, source.scratch());
            Audience draft = reader.read(source, chunks);
            return handler.handle(draft, () -> store.publish(draft));
        } finally {
            discardQuietly(writer);
        }
    }

    /** A failure to discard must not hide the import's own failure. Retention deletes what is left. */
    private void discardQuietly(AudienceWriter writer) {
        try {
            writer.discardUnlessPublished();
        } catch (DataAccessException e) {
            failureLog.report("Discarding an audience", e);
        }
    }
}

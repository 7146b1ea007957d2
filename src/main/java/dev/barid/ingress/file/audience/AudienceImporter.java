package dev.barid.ingress.file.audience;

import static java.util.stream.Collectors.toSet;

import dev.barid.audience.Audience;
import dev.barid.audience.AudienceChunkStore;
import dev.barid.audience.AudienceStore;
import dev.barid.audience.AudienceWriter;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.channel.AddressKind;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.audience.AudienceFileReader.RowCheck;
import dev.barid.ingress.file.consent.ConsentAnswerReader;
import dev.barid.recipient.ProfileStore;
import java.io.IOException;
import java.time.Clock;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.dao.DataAccessException;
import org.springframework.stereotype.Component;

@Component
public class AudienceImporter {
    /** Receives the imported audience, which is discarded unless the handler publishes it. */
    public interface DraftHandler<T> {
        T handle(Audience draft, Runnable publish) throws IOException;
    }

    /**
     * What is known of a file beforehand.
     *
     * @param needed the kinds of address that it is to be sent to. A bad address of another kind refuses no row
     */
    public record Purpose(@Nullable String file, Set<AddressKind> needed) {
        public static Purpose of(@Nullable String file, Tenant tenant, NotificationType type) {
            return new Purpose(
                    file,
                    type.snapshot(type.versions().lastKey(), tenant).sends().stream()
                            .flatMap(send -> send.rules().allChannels().stream())
                            .map(Channel::addressKind)
                            .collect(toSet()));
        }
    }

    private final AudienceStore store;
    private final AudienceChunkStore chunks;
    private final Catalog catalog;
    private final ProfileStore profiles;
    private final ThrottledLog failureLog;
    private final Clock clock;
    private final ImportResultStore results;

    AudienceImporter(
            AudienceStore store,
            AudienceChunkStore chunks,
            Catalog catalog,
            ProfileStore profiles,
            ThrottledLog failureLog,
            Clock clock,
            ImportResultStore results) {
        this.results = results;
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
        return read(tenant, source, new Purpose(null, EnumSet.allOf(AddressKind.class)), report, handler);
    }

    /** @throws Problem if the file as a whole is refused */
    public <T> T read(Tenant tenant, ImportSource source, Purpose purpose, ImportReport report, DraftHandler<T> handler)
            throws IOException {
        return read(tenant, source, purpose, RowCheck.NONE, report, handler);
    }

    /** Records a file that was refused before its rows could be judged, as an empty audience. */
    public void recordRefused(Tenant tenant, String file, String error) {
        Audience empty = new AudienceWriter(store, tenant.name(), clock.instant()).finish(List.of());
        results.save(new ImportResult(empty.id(), tenant.name(), file, 0, 0, List.of(), null));
        recordRefused(empty, error);
    }

    /** Keeps the empty audience of a file that was to be sent, so that operators see the file and its faults. */
    void recordRefused(Audience empty, String error) {
        results.markRefused(empty.id(), error);
        store.publish(empty);
    }

    <T> T read(
            Tenant tenant,
            ImportSource source,
            Purpose purpose,
            RowCheck rowCheck,
            ImportReport report,
            DraftHandler<T> handler)
            throws IOException {
        var writer = new AudienceWriter(store, tenant.name(), clock.instant());
        try {
            var answers = ConsentAnswerReader.of(tenant, catalog);
            ImportResultStore.FaultLog faults = results.logOf(writer.id());
            List<ImportReport> reports = List.of(report, new ImportReport(faults::add));
            var reader = new AudienceFileReader(
                    tenant, profiles, writer, answers, purpose.needed(), rowCheck, reports, source.scratch());
            Audience draft = reader.read(source, chunks);
            faults.flush();
            results.save(new ImportResult(
                    draft.id(),
                    tenant.name(),
                    purpose.file(),
                    report.accepted(),
                    report.rejected(),
                    reader.valueHeadings(),
                    null));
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

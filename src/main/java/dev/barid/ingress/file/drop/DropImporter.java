package dev.barid.ingress.file.drop;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Home;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.alert.ThrottledLog;
import dev.barid.infra.db.Database;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.audience.AudienceImporter;
import dev.barid.ingress.file.audience.NotificationImporter;
import dev.barid.ingress.file.audience.NotificationImporter.ConcurrentImport;
import dev.barid.ingress.file.consent.ConsentImporter;
import dev.barid.ingress.file.shipment.ShipmentImporter;
import dev.barid.ingress.file.user.UserImporter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import org.apache.commons.io.function.Uncheck;
import org.springframework.stereotype.Component;

/** Imports a dropped file, deletes it, and leaves its report in {@code done/} or {@code failed/}. */
@Component
public class DropImporter {
    private static final String HELD =
            "A file of consents or users was refused just before, so opt-outs may be missing."
                    + " Mend and drop that file, and then approve this notification.";

    private static final class FileChanged extends RuntimeException {
        FileChanged() {
            super(null, null, false, false);
        }
    }

    private final DropScanner scanner;
    private final OptOutGuard guard;
    private final Catalog catalog;
    private final UserImporter users;
    private final ConsentImporter consents;
    private final NotificationImporter notifications;
    private final ShipmentImporter shipments;
    private final RefusedFileStore refused;
    private final Home home;
    private final Alerts alerts;
    private final ThrottledLog failureLog;
    private final Clock clock;
    private final AudienceImporter audiences;

    DropImporter(
            DropScanner scanner,
            OptOutGuard guard,
            Catalog catalog,
            UserImporter users,
            ConsentImporter consents,
            NotificationImporter notifications,
            ShipmentImporter shipments,
            RefusedFileStore refused,
            Home home,
            Alerts alerts,
            ThrottledLog failureLog,
            Clock clock,
            AudienceImporter audiences) {
        this.audiences = audiences;
        this.scanner = scanner;
        this.guard = guard;
        this.catalog = catalog;
        this.users = users;
        this.consents = consents;
        this.notifications = notifications;
        this.shipments = shipments;
        this.refused = refused;
        this.home = home;
        this.alerts = alerts;
        this.failureLog = failureLog;
        this.clock = clock;
    }

    /** A file that is not finished, for whatever reason, stays where the next scan finds it. */
    public void read(DroppedFile drop) {
        try {
            drop.folder().withLock(() -> {
                scanner.tryLater(drop.file());
                if (Files.exists(drop.file()) && FileStamp.of(drop.file()).equals(drop.stamp())) {
                    importClaimed(drop, drop.folder().claim(drop.file()));
                }
            });
        } catch (FileChanged | ConcurrentImport again) {
            scanner.tryLater(drop.file());
        } catch (IOException | UncheckedIOException e) {
            scanner.alertUnusable(drop.tenant(), e);
        }
    }

    private void importClaimed(DroppedFile drop, Path file) throws IOException {
        Optional<UUID> acceptedBefore = notifications.findAccepted(drop.tenant(), requestIdOf(file));
        String tenant = drop.tenant().name();
        Instant startedAt = clock.instant();
        DropResult result =
                acceptedBefore.isPresent() ? DropResult.takenBefore(acceptedBefore.get()) : resultOf(drop, file);
        boolean grewMeanwhile = !FileStamp.of(file).equals(drop.stamp());
        if (Files.isReadable(file)
                && (grewMeanwhile || result.needsCopy(drop.folder().holdsSecrets(drop.kind(), catalog)))) {
            result = result.withCopy(refused.save(tenant, drop.kind(), file, startedAt));
        }
        guard.recordOutcome(drop, result, startedAt);
        result.writeTo(DropFolder.draft(file, DropFolder.RESULT), clock.instant());
        drop.folder().finish(file, result.error() == null ? DropFolder.DONE : DropFolder.FAILED, clock.instant());
        if (result.error() != null) {
            Path failed = drop.folder().path().resolve(DropFolder.FAILED);
            alerts.raise(Alert.Kind.DROP_FAILED, tenant, "A file was refused; its report in " + failed + " says why");
        } else if (result.held() != null) {
            String message = "The notification " + result.notificationId() + " is held. " + result.held();
            alerts.raise(Alert.Kind.DROP_FAILED, tenant, message);
        }
    }

    private DropResult resultOf(DroppedFile drop, Path file) throws IOException {
        try (var reportFile = new ReportFile(DropFolder.draft(file, DropFolder.REPORT))) {
            var report = new ImportReport(reportFile::add);
            Runnable beforeWriting = () -> {
                requireUnchanged(file, drop.stamp());
                reportFile.flush();
            };
            String error;
            try {
                boolean hold = drop.kind().sends()
                        && typeOf(drop).rules().respectsOptOuts()
                        && guard.mayLackOptOuts(drop.tenant());
                Optional<UUID> notification = importFile(drop, file, hold, beforeWriting, report);
                if (report.accepted() > 0) {
                    return DropResult.taken(report, notification.orElse(null), hold ? HELD : null);
                }
                return DropResult.failed(report.rejected(), NotificationImporter.NO_ROW);
            } catch (Problem problem) {
                error = problem.faults().isEmpty()
                        ? requireNonNull(problem.getMessage())
                        : problem.faults().stream().map(Fault::toString).collect(joining(". "));
            } catch (FileChanged | ConcurrentImport | UncheckedIOException again) {
                throw again;
            } catch (RuntimeException e) {
                if (Database.isOutage(e) || Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                failureLog.report("Reading a dropped file", e);
                error = "The hub failed, and has logged why.";
            }
            requireUnchanged(file, drop.stamp());
            reportFile.addForWholeFile(error);
            if (drop.kind().sends()) {
                audiences.recordRefused(drop.tenant(), DropFolder.nameOf(file), error);
            }
            return DropResult.failed(null, error);
        }
    }

    private Optional<UUID> importFile(
            DroppedFile drop, Path file, boolean hold, Runnable beforeWriting, ImportReport report) throws IOException {
        if (!Files.isReadable(file)) {
            throw Problem.unreadable("The hub's user may not read this file.");
        }
        Tenant tenant = drop.tenant();
        var source =
                new ImportSource(() -> Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS), null, home.scratch());
        if (drop.kind().sends()) {
            String name = DropFolder.nameOf(file);
            return notifications.read(
                    tenant, typeOf(drop), requestIdOf(file), name, hold, source, beforeWriting, report);
        }
        switch (drop.kind()) {
            case USERS -> users.read(tenant, source, beforeWriting, report);
            case SHIPMENTS -> shipments.read(tenant, TrafficClass.LIVE, source, beforeWriting, report);
            case BACKFILL -> shipments.read(tenant, TrafficClass.BACKFILL, source, beforeWriting, report);
            default -> consents.read(tenant, source, beforeWriting, report);
        }
        requireUnchanged(file, drop.stamp());
        return Optional.empty();
    }

    private NotificationType typeOf(DroppedFile drop) {
        return catalog.typeSentBy(drop.tenant(), DropFolder.nameOf(drop.folder().path()))
                .orElseThrow(() -> new Problem(
                        Problem.Code.INVALID, "Put it into notifications/<type>/, for a type that this tenant sends."));
    }

    private static String requestIdOf(Path claimed) {
        return "drop-" + DropFolder.idOf(claimed);
    }

    private static void requireUnchanged(Path file, FileStamp stamp) {
        if (!Uncheck.apply(FileStamp::of, file).equals(stamp)) {
            throw new FileChanged();
        }
    }
}

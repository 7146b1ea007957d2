package dev.barid.imports.drop;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.imports.ConsentImport;
import dev.barid.imports.NotificationImport;
import dev.barid.imports.Report;
import dev.barid.imports.ShipmentImport;
import dev.barid.imports.Source;
import dev.barid.imports.UserImport;
import dev.barid.platform.FileLease;
import dev.barid.platform.Home;
import dev.barid.platform.alert.Alert;
import dev.barid.platform.alert.Alerts;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.database.Database;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Reads a dropped file, deletes it, and leaves its report in {@code done/} or {@code failed/}. */
@Component
public class DropReader {
    private static final String HELD =
            "A file of consents or users was refused just before, so opt-outs may be missing."
                    + " Mend and drop that file, and then approve this notification.";

    /** It has changed since it settled. */
    private static final class StillWritten extends RuntimeException {
        StillWritten() {
            super(null, null, false, false);
        }
    }

    private final DropWatch watch;
    private final Catalog catalog;
    private final UserImport users;
    private final ConsentImport consents;
    private final NotificationImport notifications;
    private final ShipmentImport shipments;
    private final RefusedFiles refused;
    private final Home home;
    private final Alerts alerts;
    private final Trouble trouble;
    private final Clock clock;

    DropReader(
            DropWatch watch,
            Catalog catalog,
            UserImport users,
            ConsentImport consents,
            NotificationImport notifications,
            ShipmentImport shipments,
            RefusedFiles refused,
            Home home,
            Alerts alerts,
            Trouble trouble,
            Clock clock) {
        this.watch = watch;
        this.catalog = catalog;
        this.users = users;
        this.consents = consents;
        this.notifications = notifications;
        this.shipments = shipments;
        this.refused = refused;
        this.home = home;
        this.alerts = alerts;
        this.trouble = trouble;
        this.clock = clock;
    }

    /** One that is not finished, for whatever reason, stays where it is found again. */
    public void read(Drop drop) {
        try {
            Optional<FileLease> lease = drop.folder().lock();
            if (lease.isPresent()) {
                try (FileLease held = lease.get()) {
                    watch.tryLater(drop.file());
                    if (Files.exists(drop.file()) && Stamp.of(drop.file()).equals(drop.stamp())) {
                        finish(drop, drop.folder().claim(drop.file()));
                    }
                }
            }
        } catch (StillWritten | NotificationImport.Overtaken again) {
            watch.tryLater(drop.file());
        } catch (IOException | UncheckedIOException e) {
            watch.cannotUse(drop.tenant(), e);
        }
    }

    private void finish(Drop drop, Path file) throws IOException {
        Optional<UUID> acceptedBefore = notifications.acceptedAs(drop.tenant(), requestIdOf(file));
        Instant begun = clock.instant();
        DropResult result =
                acceptedBefore.isPresent() ? DropResult.taken(null, null, acceptedBefore.get()) : resultOf(drop, file);
        boolean grewMeanwhile = !Stamp.of(file).equals(drop.stamp());
        if (Files.isReadable(file)
                && (grewMeanwhile || result.needsCopy(drop.folder().holdsSecrets(drop.kind(), catalog)))) {
            result = result.withCopy(refused.keep(drop.tenant().name(), drop.kind(), file, begun));
        }
        watch.noteOutcome(drop, result, begun);
        result.writeTo(DropFolder.draft(file, DropFolder.RESULT), clock.instant());
        drop.folder()
                .finish(
                        file,
                        result.error() == null ? DropFolder.DONE : DropFolder.FAILED,
                        List.of(DropFolder.REPORT, DropFolder.RESULT),
                        clock.instant());
        if (result.error() != null) {
            alerts.raise(
                    Alert.Kind.DROP_FAILED,
                    drop.tenant().name(),
                    "A file was refused; its report in " + drop.folder().path().resolve(DropFolder.FAILED)
                            + " says why");
        } else if (result.held() != null) {
            alerts.raise(
                    Alert.Kind.DROP_FAILED,
                    drop.tenant().name(),
                    "The notification " + result.notificationId() + " is held. " + result.held());
        }
    }

    private DropResult resultOf(Drop drop, Path file) throws IOException {
        try (var reportFile = new ReportFile(DropFolder.draft(file, DropFolder.REPORT))) {
            var report = new Report(reportFile::add);
            Runnable beforeWriting = () -> {
                requireUnchanged(file, drop.stamp());
                reportFile.flush();
            };
            String error;
            try {
                boolean hold =
                        drop.kind().sends() && typeOf(drop).rules().heedsOptOuts() && watch.missesPeople(drop.tenant());
                Optional<UUID> notification = importFile(drop, file, hold, beforeWriting, report);
                if (report.accepted() > 0) {
                    var taken = DropResult.taken(report.accepted(), report.rejected(), notification.orElse(null));
                    return hold ? taken.heldBecause(HELD) : taken;
                }
                return DropResult.failed(report.rejected(), "No row was taken.");
            } catch (Problem problem) {
                error = problem.faults().isEmpty()
                        ? requireNonNull(problem.getMessage())
                        : problem.faults().stream().map(Fault::toString).collect(joining(". "));
            } catch (StillWritten | NotificationImport.Overtaken | UncheckedIOException again) {
                throw again;
            } catch (RuntimeException e) {
                if (Database.isOutage(e) || Thread.currentThread().isInterrupted()) {
                    throw e;
                }
                trouble.report("Reading a dropped file", e);
                error = "The hub failed, and has logged why.";
            }
            requireUnchanged(file, drop.stamp());
            reportFile.addForWholeFile(error);
            return DropResult.failed(null, error);
        }
    }

    private Optional<UUID> importFile(Drop drop, Path file, boolean hold, Runnable beforeWriting, Report report)
            throws IOException {
        if (!Files.isReadable(file)) {
            throw new Problem(Problem.Code.UNREADABLE, "The hub's user may not read this file.");
        }
        Tenant tenant = drop.tenant();
        var source = new Source(() -> Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS), null, home.scratch());
        if (drop.kind().sends()) {
            return notifications.read(
                    tenant,
                    typeOf(drop),
                    requestIdOf(file),
                    DropFolder.nameOf(file),
                    hold,
                    source,
                    beforeWriting,
                    report);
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

    private NotificationType typeOf(Drop drop) {
        return catalog.type(DropFolder.nameOf(drop.folder().path()))
                .filter(known -> drop.tenant().maySend(known.name()))
                .orElseThrow(() -> new Problem(
                        Problem.Code.INVALID, "Put it into notifications/<type>/, for a type that this tenant sends."));
    }

    private static String requestIdOf(Path claimed) {
        return "drop-" + DropFolder.idOf(claimed);
    }

    private static void requireUnchanged(Path file, Stamp stamp) {
        try {
            if (!Stamp.of(file).equals(stamp)) {
                throw new StillWritten();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}

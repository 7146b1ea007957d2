package dev.barid.ingress.file.drop;

import static java.util.stream.Collectors.toSet;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.EnumNames;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import jakarta.annotation.PostConstruct;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Finds the files that are ready to be read. */
@Component
public class DropScanner {
    /** How long after a refused file of people another file still counts as dropped beside it. */
    private static final Duration HOLD_AFTER_REFUSAL = Duration.ofHours(1);

    private final Cache<DroppedFile, Set<String>> awaited =
            Caffeine.newBuilder().maximumSize(10_000).build();
    private final DropSettings settings;
    private final Catalog catalog;
    private final SettleDetector settleDetector;
    private final Alerts alerts;
    private final ConfigurationStatus configuration;
    private final Clock clock;

    DropScanner(DropSettings settings, Catalog catalog, Alerts alerts, Clock clock, ConfigurationStatus configuration) {
        this.configuration = configuration;
        this.settings = settings;
        this.catalog = catalog;
        this.settleDetector = new SettleDetector(settings.settle(), clock);
        this.alerts = alerts;
        this.clock = clock;
    }

    /** So that users see where files go. A home that cannot be written to simply has no drops. */
    @PostConstruct
    public void createFolders() {
        for (Tenant tenant : catalog.tenants().values()) {
            Stream.concat(
                            Stream.of(DroppedFile.Kind.values()).map(kind -> folderOf(tenant, kind)),
                            catalog.types().keySet().stream()
                                    .filter(tenant::maySend)
                                    .map(folderOf(tenant, DroppedFile.Kind.NOTIFICATIONS)::resolve))
                    .forEach(folder -> folder.toFile().mkdirs());
        }
    }

    /** None on a stale node, which could refuse a file that the current catalog allows. */
    public List<DroppedFile> settledFiles(DroppedFile.Kind kind) {
        if (configuration.isStale()) {
            return List.of();
        }
        var drops = new ArrayList<DroppedFile>();
        for (Tenant tenant : catalog.tenants().values()) {
            try {
                for (DroppedFile drop : settledOf(tenant, kind)) {
                    if (!kind.sends() || !awaitsOptOuts(drop)) {
                        drops.add(drop);
                    }
                }
            } catch (IOException e) {
                alertUnusable(tenant, e);
            }
        }
        return drops;
    }

    void alertUnusable(Tenant tenant, Exception failure) {
        alerts.raise(
                Alert.Kind.DROP_FAILED, tenant.name(), "A drop folder cannot be used, and is tried again: " + failure);
    }

    void tryLater(Path file) {
        settleDetector.reset(file);
    }

    /** A campaign must meet the users and opt-outs that were dropped beside it. Later ones cannot keep it waiting. */
    private boolean awaitsOptOuts(DroppedFile drop) throws IOException {
        var unread = new HashSet<String>();
        for (DroppedFile.Kind kind : DroppedFile.Kind.WITH_OPT_OUTS) {
            new DropFolder(folderOf(drop.tenant(), kind))
                    .files()
                    .forEach(file -> unread.add(kind + "/" + DropFolder.nameOf(file)));
        }
        return !awaited.asMap()
                .merge(
                        drop,
                        unread,
                        (before, now) -> before.stream().filter(now::contains).collect(toSet()))
                .isEmpty();
    }

    /** A file that was dropped after a refusal, and is taken, counts as the mended one. */
    void updateRefusalMarker(DroppedFile drop, DropResult result, Instant startedAt) throws IOException {
        if (!DroppedFile.Kind.WITH_OPT_OUTS.contains(drop.kind())) {
            return;
        }
        if (result.error() == null) {
            drop.folder().lastRefusal().clearUnlessAfter(startedAt.minus(settings.settle()));
        } else if (drop.stamp().size() > 0 && !Objects.equals(result.rejected(), 0)) {
            // A list with no rows is refused too, but it has lost nobody's no.
            drop.folder().lastRefusal().set(clock.instant());
        }
    }

    /** Whether opt-outs may be missing, because a file of consents or users was just refused as a whole. */
    boolean mayLackOptOuts(Tenant tenant) throws IOException {
        for (DroppedFile.Kind kind : DroppedFile.Kind.WITH_OPT_OUTS) {
            if (new DropFolder(folderOf(tenant, kind))
                    .lastRefusal()
                    .isAfter(clock.instant().minus(HOLD_AFTER_REFUSAL))) {
                return true;
            }
        }
        return false;
    }

    private List<DroppedFile> settledOf(Tenant tenant, DroppedFile.Kind kind) throws IOException {
        var drops = new ArrayList<DroppedFile>();
        for (DropFolder folder : foldersOf(tenant, kind)) {
            for (Path file : folder.files()) {
                try {
                    settleDetector
                            .settled(file)
                            .ifPresent(stamp -> drops.add(new DroppedFile(tenant, kind, folder, file, stamp)));
                } catch (NoSuchFileException takenByAnotherNode) {
                    settleDetector.reset(file);
                }
            }
        }
        return drops;
    }

    /** Also those that name no type, so that a file in the wrong place is told so. */
    private List<DropFolder> foldersOf(Tenant tenant, DroppedFile.Kind kind) throws IOException {
        Path folder = folderOf(tenant, kind);
        if (!kind.sends()) {
            return List.of(new DropFolder(folder));
        }
        return Stream.concat(
                        Stream.of(folder),
                        DropFolder.entriesOf(folder).stream()
                                .filter(entry -> Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS))
                                .filter(entry -> !DropFolder.nameOf(entry).matches("\\..*|" + DropFolder.FAILED)))
                .filter(entry -> isBulk(DropFolder.nameOf(entry)) == (kind == DroppedFile.Kind.CAMPAIGNS))
                .map(DropFolder::new)
                .toList();
    }

    private boolean isBulk(String type) {
        return catalog.type(type)
                .filter(known -> known.rules().trafficClass() == TrafficClass.BULK)
                .isPresent();
    }

    private Path folderOf(Tenant tenant, DroppedFile.Kind kind) {
        return settings.folder()
                .resolve(tenant.name())
                .resolve(EnumNames.of(kind.sends() ? DroppedFile.Kind.NOTIFICATIONS : kind));
    }
}

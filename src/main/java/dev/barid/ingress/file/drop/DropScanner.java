package dev.barid.ingress.file.drop;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.ingress.file.drop.DroppedFile.Kind;
import jakarta.annotation.PostConstruct;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/**
 * Finds the dropped files that are ready to be imported. camel-file is not used: its {@code changed} read lock sleeps
 * on each file in turn or trusts the writer's time stamps, its marker files outlive a crashed node, and it takes a
 * folder that it may not list for an empty one.
 */
@Component
public class DropScanner {
    private static final int IDLE_TENANTS_PER_SCAN = 25;

    /** @param withFiles the tenants that had a file at the last scan. Each scan looks at these, and at others in turn */
    private record Scan(Set<String> withFiles, Rotation idle) {}

    private final Map<Kind, Scan> scans = new ConcurrentHashMap<>();
    private final DropSettings settings;
    private final Catalog catalog;
    private final SettleDetector settleDetector;
    private final Alerts alerts;
    private final ConfigurationStatus configuration;
    private final OptOutGuard guard;

    DropScanner(
            DropSettings settings,
            Catalog catalog,
            OptOutGuard guard,
            Alerts alerts,
            Clock clock,
            ConfigurationStatus configuration) {
        this.settings = settings;
        this.catalog = catalog;
        this.guard = guard;
        this.settleDetector = new SettleDetector(settings.settle(), clock);
        this.alerts = alerts;
        this.configuration = configuration;
    }

    /** Shows users where files go. A failure is ignored, as a read-only home simply has no drops. */
    @PostConstruct
    public void createFolders() {
        for (Tenant tenant : catalog.tenants().values()) {
            for (Kind kind : Kind.values()) {
                DropFolder.of(settings, tenant, kind).path().toFile().mkdirs();
            }
            Path notifications =
                    DropFolder.of(settings, tenant, Kind.NOTIFICATIONS).path();
            catalog.types().keySet().stream()
                    .filter(tenant::maySend)
                    .forEach(type -> notifications.resolve(type).toFile().mkdirs());
        }
    }

    /** Returns none while this node's catalog is out of date, as it could refuse a file that the current one allows. */
    public List<DroppedFile> settledFiles(Kind kind) {
        if (configuration.isStale()) {
            return List.of();
        }
        Scan scan = scans.computeIfAbsent(
                kind, first -> new Scan(ConcurrentHashMap.newKeySet(), new Rotation(IDLE_TENANTS_PER_SCAN)));
        var names = new LinkedHashSet<>(
                scan.idle().next(List.copyOf(catalog.tenants().keySet())));
        names.addAll(scan.withFiles());
        scan.withFiles().clear();
        var drops = new ArrayList<DroppedFile>();
        for (Tenant tenant :
                names.stream().flatMap(name -> catalog.tenant(name).stream()).toList()) {
            try {
                for (DroppedFile drop : settledOf(tenant, kind, scan)) {
                    if (!kind.sends() || !guard.mustWait(drop)) {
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

    private List<DroppedFile> settledOf(Tenant tenant, Kind kind, Scan scan) throws IOException {
        var drops = new ArrayList<DroppedFile>();
        for (DropFolder folder : foldersOf(tenant, kind)) {
            for (Path file : folder.files()) {
                scan.withFiles().add(tenant.name());
                try {
                    Optional<FileStamp> settled = settleDetector.settled(file);
                    settled.ifPresent(stamp -> drops.add(new DroppedFile(tenant, kind, folder, file, stamp)));
                } catch (NoSuchFileException takenByAnotherNode) {
                    settleDetector.reset(file);
                }
            }
        }
        return drops;
    }

    /** Includes folders that name no type, so that a file in the wrong place gets an error. */
    private List<DropFolder> foldersOf(Tenant tenant, Kind kind) throws IOException {
        Path folder = DropFolder.of(settings, tenant, kind).path();
        if (!kind.sends()) {
            return List.of(new DropFolder(folder));
        }
        Stream<Path> ofTypes = DropFolder.entriesOf(folder).stream()
                .filter(DropFolder::isFolder)
                .filter(entry -> !DropFolder.nameOf(entry).startsWith(".") && !entry.endsWith(DropFolder.FAILED));
        return Stream.concat(Stream.of(folder), ofTypes)
                .filter(entry -> isBulk(DropFolder.nameOf(entry)) == (kind == Kind.CAMPAIGNS))
                .map(DropFolder::new)
                .toList();
    }

    private boolean isBulk(String type) {
        return catalog.type(type)
                .filter(known -> known.rules().trafficClass() == TrafficClass.BULK)
                .isPresent();
    }
}

package dev.barid.ingress.file.drop;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.barid.catalog.Tenant;
import dev.barid.ingress.file.drop.DroppedFile.Kind;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Keeps a dropped file of notifications from being sent before the opt-outs that were dropped with it are recorded. */
@Component
class OptOutGuard {
    private static final Duration HOLD_AFTER_REFUSAL = Duration.ofHours(1);

    private final Cache<DroppedFile, Set<String>> awaited =
            Caffeine.newBuilder().maximumSize(10_000).build();
    private final DropSettings settings;
    private final Clock clock;

    OptOutGuard(DropSettings settings, Clock clock) {
        this.settings = settings;
        this.clock = clock;
    }

    /** A file waits for the consents and users that were there when it settled. Later files cannot keep it waiting. */
    boolean mustWait(DroppedFile drop) throws IOException {
        var unread = new HashSet<String>();
        for (Kind kind : Kind.WITH_OPT_OUTS) {
            for (Path file : DropFolder.of(settings, drop.tenant(), kind).files()) {
                unread.add(kind + "/" + DropFolder.nameOf(file));
            }
        }
        unread.retainAll(awaited.get(drop, first -> unread));
        awaited.put(drop, unread);
        return !unread.isEmpty();
    }

    /** Whether opt-outs may be missing, because a file of consents or users was just refused as a whole. */
    boolean mayLackOptOuts(Tenant tenant) throws IOException {
        Instant since = clock.instant().minus(HOLD_AFTER_REFUSAL);
        for (Kind kind : Kind.WITH_OPT_OUTS) {
            if (refusedAfter(DropFolder.of(settings, tenant, kind), since)) {
                return true;
            }
        }
        return false;
    }

    /** A file that was dropped after a refusal, and is accepted, counts as the corrected one. */
    void recordOutcome(DroppedFile drop, DropResult result, Instant startedAt) throws IOException {
        if (!Kind.WITH_OPT_OUTS.contains(drop.kind())) {
            return;
        }
        Path marker = drop.folder().refusalMarker();
        if (result.error() == null) {
            if (!refusedAfter(drop.folder(), startedAt.minus(settings.settle()))) {
                Files.deleteIfExists(marker);
            }
        } else if (drop.stamp().size() > 0 && !Objects.equals(result.rejected(), 0)) {
            // A list with no rows is refused too, but no opt-out is lost with it.
            Files.setLastModifiedTime(Files.write(marker, new byte[0]), FileTime.from(clock.instant()));
        }
    }

    private static boolean refusedAfter(DropFolder folder, Instant time) throws IOException {
        try {
            return Files.getLastModifiedTime(folder.refusalMarker()).toInstant().isAfter(time);
        } catch (NoSuchFileException noRefusal) {
            return false;
        }
    }
}

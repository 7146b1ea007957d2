package dev.barid.inbox;

import dev.barid.platform.Vault;
import dev.barid.platform.alert.Trouble;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Problem;
import dev.barid.platform.memory.Footprint;
import dev.barid.platform.memory.HeapShare;
import dev.barid.recipient.UserKey;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.stereotype.Component;

/** This node's live streams. One thread serves them all, from the database, so any node may write to an inbox. */
@Component
public class InboxStreams {
    /** What fits the heap, and at most half of the connections that Tomcat takes, which leaves the rest to the API. */
    private static final long MOST = Math.min(4_096, HeapShare.INBOX_STREAMS.bytes() / Footprint.CONNECTION);

    private static final int MOST_OF_ONE_USER = 20;
    private static final Duration WHEN_FULL = Duration.ofSeconds(15);

    /** Before every version, so that the stream starts with a reset. */
    private static final long NOTHING_SEEN = -1;

    private final ViewStore views;
    private final Database database;
    private final Vault vault;
    private final Trouble trouble;
    private final Clock clock;
    private final List<LiveStream> streams = new ArrayList<>();
    private boolean stopping;

    InboxStreams(ViewStore views, Database database, Vault vault, Trouble trouble, Clock clock) {
        this.views = views;
        this.database = database;
        this.vault = vault;
        this.trouble = trouble;
        this.clock = clock;
    }

    /**
     * @param outlet asked for only if there is room
     * @throws Problem if there is none
     */
    public synchronized void open(UserKey user, OptionalLong lastEventId, Instant endsAt, Supplier<Outlet> outlet) {
        if (stopping || streams.size() >= MOST) {
            throw Problem.tryLater(Problem.Code.UNAVAILABLE, "This node takes no more streams.", WHEN_FULL);
        }
        Owner owner = Owner.of(user, vault);
        if (streams.stream()
                        .filter(stream -> stream.bookmark().owner().equals(owner))
                        .count()
                >= MOST_OF_ONE_USER) {
            throw Problem.tryLater(Problem.Code.TOO_MANY_REQUESTS, "This user has too many streams open.", WHEN_FULL);
        }
        var bookmark = new ViewStore.Bookmark(owner, lastEventId.orElse(NOTHING_SEEN));
        streams.add(new LiveStream(outlet.get(), bookmark, clock.instant(), endsAt));
    }

    /** Needs no database, so streams end with their tokens during an outage too. */
    public void tend() {
        Instant now = clock.instant();
        live().forEach(stream -> stream.tend(now));
    }

    /** A client that has not taken its last events is passed over, and catches up from its bookmark. */
    public void tellChanges() {
        List<LiveStream> ready =
                live().stream().filter(stream -> stream.outlet().isReady()).toList();
        if (ready.isEmpty()) {
            return;
        }
        List<ViewStore.Bookmark> bookmarks =
                ready.stream().map(LiveStream::bookmark).distinct().toList();
        Map<ViewStore.Bookmark, ViewStore.View> changes =
                database.using(Pool.RECIPIENTS, () -> views.changesSince(bookmarks, LiveStream.EVENTS_A_TICK));
        for (LiveStream stream : ready) {
            ViewStore.View view = changes.get(stream.bookmark());
            if (view != null) {
                tell(stream, view);
            }
        }
    }

    private void tell(LiveStream stream, ViewStore.View changes) {
        try {
            stream.tell(changes, vault);
        } catch (RuntimeException damaged) {
            trouble.report("An inbox stream", damaged);
            stream.outlet().close();
        }
    }

    /** Before the web server's graceful shutdown, which would wait for every stream. */
    @EventListener(ContextClosedEvent.class)
    void endAll() {
        synchronized (this) {
            stopping = true;
        }
        live().forEach(stream -> stream.outlet().close());
    }

    private synchronized List<LiveStream> live() {
        streams.removeIf(stream -> stream.outlet().isClosed());
        return List.copyOf(streams);
    }
}

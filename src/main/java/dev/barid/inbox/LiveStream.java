package dev.barid.inbox;

import dev.barid.platform.Json;
import dev.barid.platform.Vault;
import java.time.Duration;
import java.time.Instant;

/** One client's Server-Sent Events. It keeps only a bookmark, so nothing piles up for a slow client. */
final class LiveStream {
    static final int EVENTS_A_TICK = 50;

    /** Further behind than this, loading the list is quicker than catching up. */
    private static final int LONGEST_REPLAY = 1_000;

    /** Keeps proxies from closing a quiet stream, and finds the clients that have gone. */
    private static final Duration KEEP_ALIVE = Duration.ofSeconds(15);

    private record Reset(int unreadCount) {}

    private record Changed(InboxMessage message, int unreadCount) {}

    private final Outlet outlet;
    private final Instant endsAt;
    private volatile ViewStore.Bookmark bookmark;
    private Instant keepAliveAt;

    LiveStream(Outlet outlet, ViewStore.Bookmark bookmark, Instant now, Instant endsAt) {
        this.outlet = outlet;
        this.bookmark = bookmark;
        this.keepAliveAt = now.plus(KEEP_ALIVE);
        this.endsAt = endsAt;
    }

    Outlet outlet() {
        return outlet;
    }

    ViewStore.Bookmark bookmark() {
        return bookmark;
    }

    void tend(Instant now) {
        if (!now.isBefore(endsAt)) {
            outlet.close();
        } else if (!now.isBefore(keepAliveAt) && outlet.isReady()) {
            outlet.write(":\n\n");
            keepAliveAt = now.plus(KEEP_ALIVE);
        }
    }

    void tell(ViewStore.View changes, Vault vault) {
        ViewStore.Head head = changes.head();
        long reached = head.version();
        var events = new StringBuilder();
        if (canReplayUpTo(head)) {
            for (ViewStore.Stored stored : changes.messages()) {
                events.append(event("message", stored.version(), new Changed(stored.open(vault), head.unreadCount())));
            }
            if (changes.messages().size() == EVENTS_A_TICK) {
                reached = changes.messages().get(EVENTS_A_TICK - 1).version();
            }
        } else {
            events.append(event("reset", reached, new Reset(head.unreadCount())));
        }
        outlet.write(events.toString());
        bookmark = new ViewStore.Bookmark(bookmark.owner(), reached);
    }

    /** A bookmark is ahead of its inbox after the database was restored. */
    private boolean canReplayUpTo(ViewStore.Head head) {
        long behind = head.version() - bookmark.seen();
        return bookmark.seen() >= head.erasedVersion() && behind > 0 && behind <= LONGEST_REPLAY;
    }

    /** JSON escapes line breaks, so no text can end an event. */
    private static String event(String name, long id, Object data) {
        return "id: " + id + "\nevent: " + name + "\ndata: " + Json.text(data) + "\n\n";
    }
}

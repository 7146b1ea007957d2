package dev.barid.api.web;

import dev.barid.infra.input.Problem;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** A body may pause for 15 seconds, and must otherwise keep up 10 KB a second. */
final class BodyDeadline {
    /** Less than Tomcat's own timeout, which closes a connection without an answer. */
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);

    private static final Duration TIME_PER_BYTE = Duration.ofSeconds(1).dividedBy(10_000);

    private Instant deadline;

    BodyDeadline(Instant start) {
        this.deadline = start.plus(LONGEST_PAUSE);
    }

    static Problem missed() {
        return new Problem(
                Problem.Code.REQUEST_TIMEOUT,
                "The body came too slowly. It may pause for 15 seconds, and must otherwise keep up 10 KB a second.");
    }

    void received(int bytes, Instant now) {
        deadline = Collections.min(List.of(deadline.plus(TIME_PER_BYTE.multipliedBy(bytes)), now.plus(LONGEST_PAUSE)));
    }

    /** Time in which the hub was not reading does not count against the sender. */
    void postpone(Duration span) {
        deadline = deadline.plus(span);
    }

    boolean isMissedAt(Instant now) {
        return now.isAfter(deadline);
    }
}

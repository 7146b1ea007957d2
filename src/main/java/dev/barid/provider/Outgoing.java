package dev.barid.provider;

import dev.barid.catalog.Content;
import java.time.Duration;

/** One message for one address, ready to send. */
public record Outgoing(AttemptId attempt, String from, String to, Content content, Duration timeLeft) {
    @Override
    public String toString() {
        return "Outgoing[" + attempt + "]";
    }
}

package dev.barid.queue.outbox;

import dev.barid.queue.Lane;
import java.util.List;
import java.util.UUID;

/** Does the follow-up work of some lanes of the outbox. */
public interface OutboxHandler {

    List<Lane> lanes();

    /** What its step is called in the lanes' routes. */
    String step();

    /** In the transaction that takes the entries. A subject may be given more than once. */
    void process(List<UUID> subjects);
}

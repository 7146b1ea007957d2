package dev.barid.bench.scenario;

import dev.barid.infra.db.DatabaseLogin;
import java.util.function.IntConsumer;

/** Another way to make a campaign's calls, which the hub's speed is compared with. */
public interface ReferenceClient {
    String name();

    String title();

    /** The hub's target, as a multiple of this one's rate. */
    double target();

    /**
     * Makes the call once for each number from 0 to before {@code count}, and returns when all are made.
     *
     * @param database on the hub's server, with the same settings
     */
    void run(int count, IntConsumer call, DatabaseLogin database) throws InterruptedException;
}

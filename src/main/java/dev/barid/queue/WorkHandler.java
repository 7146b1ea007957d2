package dev.barid.queue;

import dev.barid.account.Account;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Turns one kind of work, such as deliveries, into calls, and decides what follows their results and its timers. */
public interface WorkHandler {

    /**
     * What policy has let through. The jobs are made when they are asked for.
     *
     * @param turnedAway how many rows policy has stopped or told to wait
     */
    record Admitted(int turnedAway, Supplier<List<Job>> jobs) {}

    /** Its lanes, each with the accounts that may serve it, as the configuration now has them. */
    Map<Lane, List<Account>> lanes();

    /** Locks the picked work and applies policy, in the claim's transaction. What is not claimed stays ready. */
    Admitted admit(Pick pick);

    /** Commits the results. After an outage it is given the same ones again. */
    void record(Lane lane, List<CallResult> results);

    /** In the transaction that has locked this work. What it leaves due comes again. */
    void onDue(Lane lane, List<Work> due);

    /**
     * In the transaction that has locked this work. Its node went silent, so each call may have arrived. What it leaves
     * under the lease comes again.
     */
    void onLapsed(Lane lane, List<Work> claimed);

    /** In a transaction, for a flow whose accounts have all left the configuration. */
    void onStranded(Lane lane, Flow flow);

    /** The sender that a flow's work goes out from, if senders have limits of their own. */
    default @Nullable String senderOf(Account account, Lane lane, FairnessKey key) {
        return null;
    }

    /** Work that is under way and not yet ready, such as the rest of a running campaign. */
    default long upcoming(Lane lane) {
        return 0;
    }

    /** Leaves out the ready flows that wait for more work to fill a call. The next poll asks again. */
    default List<Flow> worthACall(Lane lane, List<Flow> ready) {
        return ready;
    }
}

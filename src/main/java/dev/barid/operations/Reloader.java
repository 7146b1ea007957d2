package dev.barid.operations;

import java.util.List;

/** Reads the home again, and puts its catalog, keys, operators and accounts in force. The application implements it. */
public interface Reloader {
    /** Sentences that name files, tenants and accounts, and never a value. */
    record Outcome(List<String> changes, List<String> warnings) {

        public String inWords() {
            return changes.isEmpty() ? "no change" : String.join("; ", changes);
        }
    }

    /**
     * Reloads this node, and asks the other nodes to follow.
     *
     * @throws Problem listing every fault, and then nothing has changed
     */
    Outcome reloadThisNode();

    /** Waits a bounded time for the other nodes to follow, and returns warnings about those that have not. */
    List<String> awaitOtherNodes();
}

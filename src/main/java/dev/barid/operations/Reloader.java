package dev.barid.operations;

import java.util.List;

/** Reads the home again, and puts its catalog, keys, operators and accounts in force on every node. */
public interface Reloader {

    /** Sentences that name files, tenants and accounts, and never a value. */
    record Outcome(List<String> changes, List<String> warnings) {

        public String inWords() {
            return changes.isEmpty() ? "no change" : String.join("; ", changes);
        }
    }

    /** @throws Problem listing every fault, and then nothing has changed */
    Outcome reload(String operator);
}

package dev.barid.inbox;

import dev.barid.platform.Vault;
import dev.barid.recipient.UserKey;

/** Whose inbox it is, as a keyed hash: what an erasure leaves behind names nobody. */
record Owner(String hash) {
    static Owner of(UserKey user, Vault vault) {
        return new Owner(vault.fingerprint("inbox " + user.tenant() + " " + user.userId()));
    }
}

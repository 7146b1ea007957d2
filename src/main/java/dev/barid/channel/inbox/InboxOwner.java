package dev.barid.channel.inbox;

import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.recipient.UserKey;

/** The user of an inbox, as a keyed hash, so that the row which an erasure leaves behind names nobody. */
record InboxOwner(String hash) {
    static InboxOwner of(UserKey user, FieldEncryptor encryptor) {
        return new InboxOwner(encryptor.fingerprint("inbox " + user.tenant() + " " + user.userId()));
    }
}

package dev.barid.platform.database;

import dev.barid.platform.CannotStart;
import dev.barid.platform.Vault;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Refuses to start with a key that could not read what the database already holds. */
@Component
class KeyCheck {
    KeyCheck(JdbcClient jdbc, Vault vault) {
        String ours = vault.fingerprint("key check");
        jdbc.sql("INSERT INTO installation (key_check) VALUES (?) ON CONFLICT DO NOTHING")
                .param(ours)
                .update();
        if (!ours.equals(jdbc.sql("SELECT key_check FROM installation")
                .query(String.class)
                .single())) {
            throw new CannotStart("The encryption key is not the one that this database was written with."
                    + " Restore barid.encryption-key or secrets/encryption-key.");
        }
    }
}

package dev.barid.recipient;

import dev.barid.platform.Vault;
import dev.barid.platform.database.Row;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
public class DeviceStore {
    /** Every reinstall makes a token, and few apps remove the old one. */
    private static final int KEPT_FOR_A_USER = 50;

    private final JdbcClient jdbc;
    private final Vault vault;

    DeviceStore(JdbcClient jdbc, Vault vault) {
        this.jdbc = jdbc;
        this.vault = vault;
    }

    /** A token that another user had moves to this one: it is the same phone, with someone else signed in. */
    public void put(UserKey user, Device device) {
        jdbc.sql("""
                INSERT INTO device (tenant, token_hash, user_id, device, registered_at) VALUES (?, ?, ?, ?, ?)
                ON CONFLICT (tenant, token_hash) DO UPDATE
                SET user_id = excluded.user_id, device = excluded.device, registered_at = excluded.registered_at
                """)
                .params(
                        user.tenant(),
                        vault.fingerprint(device.token()),
                        user.userId(),
                        vault.seal(user.row(), device).bytes(),
                        Row.timestamp(device.registeredAt()))
                .update();
        jdbc.sql("""
                DELETE FROM device WHERE tenant = :tenant AND token_hash = ANY(ARRAY(
                    SELECT token_hash FROM device WHERE tenant = :tenant AND user_id = :user
                    ORDER BY registered_at DESC OFFSET :kept))
                """)
                .param("tenant", user.tenant())
                .param("user", user.userId())
                .param("kept", KEPT_FOR_A_USER)
                .update();
    }

    public List<Device> of(UserKey user) {
        return jdbc.sql("SELECT device FROM device WHERE tenant = ? AND user_id = ? ORDER BY registered_at")
                .params(user.tenant(), user.userId())
                .query(Row.mapper(row -> vault.open(user.row(), row.sealed("device"), Device.class)))
                .list();
    }

    public void delete(UserKey user, String token) {
        jdbc.sql("DELETE FROM device WHERE tenant = ? AND user_id = ? AND token_hash = ?")
                .params(user.tenant(), user.userId(), vault.fingerprint(token))
                .update();
    }

    public void deleteAll(UserKey user) {
        jdbc.sql("DELETE FROM device WHERE tenant = ? AND user_id = ?")
                .params(user.tenant(), user.userId())
                .update();
    }
}

package dev.barid.recipient;

import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
public class DeviceStore {
    /** Every reinstall of an app makes a new token, and few apps unregister the old token. */
    private static final int MAX_PER_USER = 50;

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;
    private final IdentityHasher hasher;

    DeviceStore(JdbcClient jdbc, FieldEncryptor encryptor, IdentityHasher hasher) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
        this.hasher = hasher;
    }

    /** A token that belonged to another user moves to this user: someone else has signed in on the same phone. */
    public void put(UserKey user, Device device) {
        jdbc.sql("""
                INSERT INTO device (tenant, token_hash, user_id, device, registered_at, active) VALUES (?, ?, ?, ?, ?, true)
                ON CONFLICT (tenant, token_hash) DO UPDATE
                SET user_id = excluded.user_id, device = excluded.device, registered_at = excluded.registered_at, active = true
                """)
                .params(
                        user.tenant(),
                        hasher.ofAddress(device.token()),
                        user.userId(),
                        encryptor.encrypt(user.encryptionId(), device).bytes(),
                        Row.timestamp(device.registeredAt()))
                .update();
        jdbc.sql("""
                DELETE FROM device WHERE tenant = :tenant AND token_hash = ANY(ARRAY(
                    SELECT token_hash FROM device WHERE tenant = :tenant AND user_id = :user
                    ORDER BY active DESC, registered_at DESC OFFSET :kept))
                """)
                .param("tenant", user.tenant())
                .param("user", user.userId())
                .param("kept", MAX_PER_USER)
                .update();
    }

    public List<Device> of(UserKey user) {
        return of(Set.of(user)).getOrDefault(user, List.of());
    }

    /** Each user's devices, oldest first. */
    public Map<UserKey, List<Device>> of(Set<UserKey> users) {
        if (users.isEmpty()) {
            return Map.of();
        }
        return jdbc.sql("""
                SELECT device.* FROM unnest(:tenants::text[], :users::text[]) AS wanted(tenant, user_id)
                JOIN device USING (tenant, user_id) ORDER BY registered_at, token_hash
                """)
                .params(SqlArrays.of(users).add("tenants", UserKey::tenant).add("users", UserKey::userId))
                .query(Row.toGroups(ProfileStore::key, row -> {
                    UUID id = ProfileStore.key(row).encryptionId();
                    Device device = encryptor.decrypt(id, row.encrypted("device"), Device.class);
                    return row.bool("active") ? device : device.deactivated();
                }));
    }

    /** The current user id of each token that is active. */
    public Map<IdentityHash, String> ownersOf(Set<IdentityHash> tokens) {
        if (tokens.isEmpty()) {
            return Map.of();
        }
        return jdbc.sql("""
                SELECT tenant, token_hash, user_id FROM unnest(:tenants::text[], :hashes::text[]) AS wanted(tenant, token_hash)
                JOIN device USING (tenant, token_hash) WHERE active
                """)
                .params(SqlArrays.of(tokens)
                        .add("tenants", IdentityHash::tenant)
                        .add("hashes", IdentityHash::hash))
                .query(Row.toMap(
                        row -> new IdentityHash(row.text("tenant"), row.text("token_hash")),
                        row -> row.text("user_id")));
    }

    /** Skips a token that was registered again after it was found dead, because a token can become valid again. */
    public void deactivate(Map<IdentityHash, Instant> deadSince) {
        if (deadSince.isEmpty()) {
            return;
        }
        jdbc.sql("""
                UPDATE device SET active = false WHERE ctid = ANY(ARRAY(
                    SELECT device.ctid FROM unnest(:tenants::text[], :hashes::text[], :times::timestamptz[]) AS dead(tenant, token_hash, since)
                    JOIN device USING (tenant, token_hash) WHERE registered_at <= since FOR UPDATE OF device SKIP LOCKED))
                """)
                .params(SqlArrays.of(deadSince.entrySet())
                        .add("tenants", dead -> dead.getKey().tenant())
                        .add("hashes", dead -> dead.getKey().hash())
                        .add("times", Map.Entry::getValue))
                .update();
    }

    public void delete(UserKey user, String token) {
        jdbc.sql("DELETE FROM device WHERE tenant = ? AND user_id = ? AND token_hash = ?")
                .params(user.tenant(), user.userId(), hasher.ofAddress(token))
                .update();
    }

    public void deleteAll(UserKey user) {
        jdbc.sql("DELETE FROM device WHERE tenant = ? AND user_id = ?")
                .params(user.tenant(), user.userId())
                .update();
    }
}

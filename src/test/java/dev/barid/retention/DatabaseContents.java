package dev.barid.retention;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.Json;
import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.testing.TestHub;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Everything in the database as text, with each encrypted value decrypted. */
public record DatabaseContents(TestHub hub) {

    /** Partitions are read through their parents. */
    List<String> tables() {
        return hub.jdbc().sql("""
                        SELECT relname::text FROM pg_class
                        WHERE relnamespace = current_schema()::regnamespace AND relkind IN ('r', 'p') AND NOT relispartition
                        """).query(String.class).list();
    }

    /** Returns each as {@code table.column}. Fails if a value cannot be decrypted, so that none goes unread. */
    public Set<String> columnsHolding(String... traces) {
        var found = new TreeSet<String>();
        // The installation table encrypts only the data keys.
        for (String table :
                tables().stream().filter(name -> !name.equals("installation")).toList()) {
            for (Map<String, Object> row :
                    hub.jdbc().sql("SELECT * FROM " + table).query().listOfRows()) {
                row.forEach((column, value) -> {
                    String text =
                            value instanceof byte[] encrypted ? decrypt(table, row, encrypted) : String.valueOf(value);
                    if (table.equals("work") && column.equals("data")) {
                        text += secretsIn(row, text);
                    }
                    if (Stream.of(traces).anyMatch(text::contains)) {
                        found.add(table + "." + column);
                    }
                });
            }
        }
        return found;
    }

    /** A delivery's secret parameters are an encrypted value within its work's JSON. */
    private String secretsIn(Map<String, Object> work, String data) {
        JsonNode secrets = Json.MAPPER.readTree(data).get("secrets");
        return secrets == null ? "" : decrypt("work", work, Base64.getDecoder().decode(secrets.asString()));
    }

    private String decrypt(String table, Map<String, Object> row, byte[] encrypted) {
        UUID key = switch (table) {
            case "profile", "device" ->
                UUID.nameUUIDFromBytes((row.get("tenant") + " " + row.get("user_id")).getBytes(UTF_8));
            default ->
                (UUID) Stream.of("id", "delivery_id", "notification_id", "audience_id", "parcel_id")
                        .filter(row::containsKey)
                        .map(row::get)
                        .filter(UUID.class::isInstance)
                        .findFirst()
                        .orElseThrow(() -> new AssertionError("Under which id is " + table + " sealed?"));
        };
        return hub.bean(FieldEncryptor.class)
                .decrypt(key, new Encrypted(encrypted), JsonNode.class)
                .toString();
    }
}

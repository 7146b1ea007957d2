package dev.barid.webhook;

import dev.barid.infra.crypto.Encrypted;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.provider.spi.ProviderEvent;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiPredicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** What retention and erasure do to unmatched events. These belong to no tenant, and have no field for an address. */
@Component
public class UnmatchedEventRetention {

    private static final Pattern ESCAPE = Pattern.compile("(?:%|\\\\u00)(\\p{XDigit}{2})");
    private static final Pattern PHONE = Pattern.compile("(?<!\\d)(?:00)?(\\d{7,15})(?!\\d)");
    private static final Pattern EMAIL =
            Pattern.compile("(?<![\\p{L}\\d._+'-])[\\p{L}\\d._+'-]++@[\\p{L}\\d-]++(?:\\.[\\p{L}\\d-]++){1,20}");

    private record StoredEvent(UUID id, ProviderEvent event) {}

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;
    private final UnmatchedEventStore unmatched;

    UnmatchedEventRetention(JdbcClient jdbc, FieldEncryptor encryptor, UnmatchedEventStore unmatched) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
        this.unmatched = unmatched;
    }

    public void delete(List<UUID> ids) {
        unmatched.delete(ids);
    }

    /**
     * A receipt loses only its text, as it may yet find a delivery, and that may be another tenant's.
     *
     * @param erased is given an event's id, and each address in its text
     */
    public void eraseAddresses(List<UUID> ids, BiPredicate<UUID, String> erased) {
        var blanked = new ArrayList<StoredEvent>();
        var others = new ArrayList<UUID>();
        for (Map.Entry<UUID, Encrypted> stored : read(ids).entrySet()) {
            var row = new StoredEvent(
                    stored.getKey(), encryptor.decrypt(stored.getKey(), stored.getValue(), ProviderEvent.class));
            if (addressesIn(row.event().raw()).noneMatch(address -> erased.test(row.id(), address))) {
                continue;
            }
            if (row.event() instanceof ProviderEvent.Receipt receipt) {
                blanked.add(new StoredEvent(
                        row.id(),
                        new ProviderEvent.Receipt(
                                receipt.attempt(),
                                receipt.messageId(),
                                receipt.providerStatus(),
                                receipt.status(),
                                receipt.refusal(),
                                receipt.code(),
                                "",
                                receipt.eventId())));
            } else {
                others.add(row.id());
            }
        }
        unmatched.delete(others);
        jdbc.sql("""
                        UPDATE unmatched_event SET event = changed.event
                        FROM unnest(:ids::uuid[], :events::bytea[]) AS changed(id, event) WHERE unmatched_event.id = changed.id
                        """)
                .params(SqlArrays.of(blanked)
                        .add("ids", StoredEvent::id)
                        .addEncrypted("events", row -> encryptor.encrypt(row.id(), row.event()))
                        .arrays())
                .update();
    }

    private Map<UUID, Encrypted> read(List<UUID> ids) {
        return jdbc.sql("SELECT id, " + UnmatchedEventStore.EVENT.select()
                        + " FROM unmatched_event WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .query(Row.toMap(row -> row.id("id"), row -> UnmatchedEventStore.EVENT.read(row, row.id("id"), jdbc)));
    }

    /** Whatever could be one, in a form, in JSON or in plain text. Providers write a number with or without its plus. */
    private static Stream<String> addressesIn(String raw) {
        String text = ESCAPE.matcher(raw)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
        return Stream.concat(
                PHONE.matcher(text).results().map(number -> "+" + number.group(1)),
                EMAIL.matcher(text).results().map(MatchResult::group));
    }
}

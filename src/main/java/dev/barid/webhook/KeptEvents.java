package dev.barid.webhook;

import dev.barid.platform.Sealed;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.provider.ProviderEvent;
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
public class KeptEvents {

    private static final Pattern ESCAPE = Pattern.compile("(?:%|\\\\u00)(\\p{XDigit}{2})");
    private static final Pattern PHONE = Pattern.compile("(?<!\\d)(?:00)?(\\d{7,15})(?!\\d)");
    private static final Pattern EMAIL =
            Pattern.compile("(?<![\\p{L}\\d._+'-])[\\p{L}\\d._+'-]++@[\\p{L}\\d-]++(?:\\.[\\p{L}\\d-]++){1,20}");

    private record Kept(UUID id, ProviderEvent event) {}

    private final JdbcClient jdbc;
    private final Vault vault;
    private final UnmatchedEvents unmatched;

    KeptEvents(JdbcClient jdbc, Vault vault, UnmatchedEvents unmatched) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.unmatched = unmatched;
    }

    public void remove(List<UUID> ids) {
        unmatched.remove(ids);
    }

    /**
     * A receipt loses only its text, as it may yet find a delivery, and that may be another tenant's.
     *
     * @param erased is given an event's id, and each address in its text
     */
    public void forgetAddresses(List<UUID> ids, BiPredicate<UUID, String> erased) {
        var blanked = new ArrayList<Kept>();
        var others = new ArrayList<UUID>();
        for (Map.Entry<UUID, Sealed> stored : read(ids).entrySet()) {
            var kept = new Kept(stored.getKey(), vault.open(stored.getKey(), stored.getValue(), ProviderEvent.class));
            if (addressesIn(kept.event().raw()).noneMatch(address -> erased.test(kept.id(), address))) {
                continue;
            }
            if (kept.event() instanceof ProviderEvent.Receipt receipt) {
                blanked.add(new Kept(
                        kept.id(),
                        new ProviderEvent.Receipt(
                                receipt.attempt(),
                                receipt.messageId(),
                                receipt.status(),
                                receipt.report(),
                                receipt.refusal(),
                                receipt.code(),
                                "",
                                receipt.eventId())));
            } else {
                others.add(kept.id());
            }
        }
        unmatched.remove(others);
        jdbc.sql("""
                        UPDATE unmatched_event SET event = changed.event
                        FROM unnest(:ids::uuid[], :events::bytea[]) AS changed(id, event) WHERE unmatched_event.id = changed.id
                        """)
                .params(Columns.of(blanked)
                        .add("ids", Kept::id)
                        .addSealed("events", kept -> vault.seal(kept.id(), kept.event()))
                        .arrays())
                .update();
    }

    private Map<UUID, Sealed> read(List<UUID> ids) {
        return jdbc.sql("SELECT id, " + UnmatchedEvents.EVENT.select() + " FROM unmatched_event WHERE id = ANY(:ids)")
                .param("ids", Columns.ids(ids))
                .query(Row.toMap(row -> row.id("id"), row -> UnmatchedEvents.EVENT.read(row, row.id("id"), jdbc)));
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

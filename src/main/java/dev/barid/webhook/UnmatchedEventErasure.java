package dev.barid.webhook;

import dev.barid.provider.spi.ProviderEvent;
import dev.barid.recipient.erasure.ErasureBatch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.UUID;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Erases addresses from unmatched events, which have no tenant and hold addresses only in raw text. */
@Component
public class UnmatchedEventErasure {
    private static final Pattern ESCAPE = Pattern.compile("(?:%|\\\\u00)(\\p{XDigit}{2})");
    private static final Pattern PHONE = Pattern.compile("(?<!\\d)(?:00)?(\\d{7,15})(?!\\d)");
    private static final Pattern EMAIL =
            Pattern.compile("(?<![\\p{L}\\d._+'-])[\\p{L}\\d._+'-]++@[\\p{L}\\d-]++(?:\\.[\\p{L}\\d-]++){1,20}");

    private final UnmatchedEventStore unmatched;

    UnmatchedEventErasure(UnmatchedEventStore unmatched) {
        this.unmatched = unmatched;
    }

    /**
     * Deletes the events that mention an erased address. A receipt loses only its raw text, as it may still match a
     * delivery, and that may be another tenant's.
     */
    public void erase(List<UUID> ids, ErasureBatch erased) {
        var blanked = new HashMap<UUID, ProviderEvent>();
        var others = new ArrayList<UUID>();
        unmatched.forEach(ids, (id, event) -> {
            if (addressesIn(event.raw()).noneMatch(address -> erased.coversAddress(id, address))) {
                return;
            }
            if (event instanceof ProviderEvent.Receipt receipt) {
                blanked.put(id, receipt.withoutRaw());
            } else {
                others.add(id);
            }
        });
        unmatched.delete(others);
        unmatched.replace(blanked);
    }

    /** Finds whatever could be an address in a form, JSON or plain text. A provider may leave out a number's plus. */
    private static Stream<String> addressesIn(String raw) {
        String text = ESCAPE.matcher(raw)
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
        return Stream.concat(
                PHONE.matcher(text).results().map(number -> "+" + number.group(1)),
                EMAIL.matcher(text).results().map(MatchResult::group));
    }
}

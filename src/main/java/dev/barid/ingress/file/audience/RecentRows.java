package dev.barid.ingress.file.audience;

import dev.barid.catalog.NotificationType;
import dev.barid.infra.Json;
import dev.barid.infra.address.Addresses;
import dev.barid.ingress.file.FirstRowIndex;
import dev.barid.notification.model.AudienceMember;
import dev.barid.recipient.Contact;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The rows of a type's recent files that were sent, or still may be. */
final class RecentRows {
    private static final Pattern NUMBER = Pattern.compile("-?\\d{1,15}([.,]\\d{1,15})?");
    private static final Pattern DATE =
            Pattern.compile("\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}([T ]\\d{1,2}:\\d\\d(:00)?)?");

    private final NotificationType type;
    private final SecretColumns secrets;
    private final FirstRowIndex rows;

    RecentRows(NotificationType type, SecretColumns secrets, Path scratch) {
        this.secrets = secrets;
        this.type = type;
        this.rows = new FirstRowIndex(scratch);
    }

    void add(AudienceMember member) {
        keysOf(member).forEach(key -> rows.add(key, member.row()));
    }

    /** Finds the earlier row that had the same message for the same user or address. */
    OptionalInt repeatedBy(AudienceMember member) {
        return rows.rowOfAny(keysOf(member));
    }

    private Stream<String> keysOf(AudienceMember member) {
        Contact contact = member.contact();
        var params = new TreeMap<String, Object>();
        type.params()
                .readColumns(member.columns(), checkedElsewhere -> {})
                .values()
                .forEach((name, value) -> params.put(name, canonical(value.toString())));
        params.putAll(secrets.hashesOf(member, type.params()));
        return Stream.concat(
                        Stream.ofNullable(contact.userId()).map(id -> "user " + id),
                        type.rules().allChannels().stream()
                                .flatMap(channel -> contact.addressOn(channel).stream())
                                .filter(address -> !member.duplicateAddresses().contains(address))
                                .map(Addresses::keyOf))
                .map(who -> who + "\n" + Json.text(params));
    }

    /** Undoes what a spreadsheet changes when it saves a file: 10.50 becomes 10,5, and 2026-03-14 becomes 3/14/26. */
    static String canonical(String text) {
        if (NUMBER.matcher(text).matches()) {
            return new BigDecimal(text.replace(',', '.')).stripTrailingZeros().toPlainString();
        }
        if (DATE.matcher(text).matches()) {
            List<Integer> parts = Stream.of(text.split("\\D", -1))
                    .map(part -> Integer.parseInt(part) % 100)
                    .limit(5)
                    .toList();
            return parts.stream().limit(3).sorted().toList() + " " + parts.subList(3, parts.size());
        }
        return text.matches("(?i)true|false") ? text.toLowerCase(Locale.ROOT) : text;
    }
}

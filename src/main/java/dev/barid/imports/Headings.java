package dev.barid.imports;

import dev.barid.platform.table.Column;
import dev.barid.platform.table.Layout;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What people call the columns that the hub understands. */
final class Headings {
    static final Column TIME_ZONE = Column.of("time_zone", "tz", "iana time zone", "time zone name");
    static final Column LOCALE = Column.of("locale", "language", "lang", "language code");

    static final List<Column> IDENTIFYING = List.of(
            Column.of("user_id", "user", "uid", "external id"),
            Column.of(
                    "phone",
                    "phone number",
                    "phone no",
                    "mobile",
                    "mobile number",
                    "mobile no",
                    "mobile phone",
                    "mobile phone number",
                    "cell",
                    "cell phone",
                    "cell number",
                    "telephone",
                    "telephone number",
                    "tel",
                    "msisdn"),
            Column.of("email", "email address", "mail"));

    private static final Pattern NUMBER = Pattern.compile("[+(]?\\d[-()./ \\d]{5,}");

    private Headings() {}

    static Layout with(Column... others) {
        return new Layout(IDENTIFYING, List.of(others), Headings::guess);
    }

    private static Optional<String> guess(String value) {
        return value.contains("@")
                ? Optional.of("email")
                : Optional.of("phone").filter(any -> NUMBER.matcher(value).matches());
    }
}

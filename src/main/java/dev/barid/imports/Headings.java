package dev.barid.imports;

import dev.barid.platform.table.Column;
import dev.barid.platform.table.Layout;
import dev.barid.platform.table.Line;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** What people, and the programs that they export from, call the columns that the hub understands. */
final class Headings {
    static final Column TIME_ZONE =
            Column.of("time_zone", "tz", "iana time zone", "time zone name").orElse("contact time zone");
    static final Column LOCALE =
            Column.of("locale", "language", "lang", "language code").orElse("preferred language");

    static final Column USER_ID = Column.of("user_id", "user", "uid", "external id")
            .orElse("customer id", "customer number", "customer no", "ext id");
    static final Column PHONE = Column.of("phone", "phone number", "phone no", "telephone", "telephone number", "tel")
            .preferring(
                    "mobile",
                    "mobile number",
                    "mobile no",
                    "mobile phone",
                    "mobile phone number",
                    "cell",
                    "cell phone",
                    "cell number",
                    "msisdn")
            .orElse(
                    "sms phone number",
                    "sms number",
                    "phone mobile",
                    "phone 1 value",
                    "phone 1",
                    "primary phone",
                    "customer phone",
                    "contact phone",
                    "billing phone",
                    "phone billing");
    static final Column EMAIL = Column.of("email", "email address", "mail")
            .orElse(
                    "email 1 value",
                    "email 1",
                    "primary email",
                    "customer email",
                    "contact email",
                    "subscriber email",
                    "user email",
                    "billing email",
                    "email billing");
    static final List<Column> IDENTIFYING = List.of(USER_ID, PHONE, EMAIL);

    private static final Pattern NUMBER = Pattern.compile("[+(]?\\d[-()./ \\d]{5,}");

    private Headings() {}

    static Layout with(Column... others) {
        return identifiedBy(IDENTIFYING, others);
    }

    static Layout identifiedBy(List<Column> identifying, Column... others) {
        return new Layout(identifying, List.of(others), Headings::guess);
    }

    /** Brevo's column "SMS" holds the number, without its plus. In other files, a column of that name holds a text or a yes. */
    static void takePhoneFromSms(Line line) {
        String sms = line.cells().path("sms").asString("");
        if (!line.cells().has(PHONE.key()) && NUMBER.matcher(sms).matches()) {
            line.cells().put(PHONE.key(), sms.matches("[1-9]\\d{10,}") ? "+" + sms : sms);
        }
    }

    private static Optional<String> guess(String value) {
        return value.contains("@")
                ? Optional.of("email")
                : Optional.of("phone").filter(any -> NUMBER.matcher(value).matches());
    }
}

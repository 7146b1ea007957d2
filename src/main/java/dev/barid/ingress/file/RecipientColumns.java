package dev.barid.ingress.file;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.NotificationType;
import dev.barid.tabular.model.Column;
import dev.barid.tabular.model.TableLayout;
import dev.barid.tabular.model.TableRow;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What people, and the programs that they export from, call the columns that the hub understands. */
public final class RecipientColumns {
    public static final Column TIME_ZONE =
            Column.of("time_zone", "tz, iana time zone, time zone name").withFallbacks("contact time zone");
    public static final Column LOCALE =
            Column.of("locale", "language, lang, language code").withFallbacks("preferred language");

    public static final Column USER_ID = Column.of("user_id", "user, uid, external id")
            .withFallbacks("customer id, customer number, customer no, ext id");
    public static final Column PHONE = Column.of("phone", "phone number, phone no, telephone, telephone number, tel")
            .withPreferred("mobile, mobile number, mobile no, mobile phone, mobile phone number, cell, cell phone, "
                    + "cell number, msisdn")
            .withFallbacks("sms phone number, sms number, phone mobile, phone 1 value, phone 1, primary phone, "
                    + "customer phone, contact phone, billing phone, phone billing");
    public static final Column EMAIL = Column.of("email", "email address, mail")
            .withFallbacks("email 1 value, email 1, primary email, customer email, contact email, subscriber email, "
                    + "user email, billing email, email billing");
    public static final List<Column> IDENTIFYING = List.of(USER_ID, PHONE, EMAIL);

    private static final Pattern NUMBER = Pattern.compile("[+(]?\\d[-()./ \\d]{5,}");

    private RecipientColumns() {}

    public static TableLayout layoutWith(Column... others) {
        return layout(IDENTIFYING, others);
    }

    public static TableLayout layout(List<Column> identifying, Column... others) {
        return new TableLayout(identifying, List.of(others), RecipientColumns::guess);
    }

    /** The keys of the columns that fill a template parameter of any of these types. */
    public static Set<String> paramKeysOf(Stream<NotificationType> types) {
        return types.flatMap(type -> type.params().byName().keySet().stream())
                .map(Column::normalize)
                .collect(toSet());
    }

    /** Brevo's column "SMS" holds the number, without its plus. In other files, that column holds a text or a yes. */
    static void takePhoneFromSms(TableRow row) {
        String sms = row.cells().path("sms").asString("");
        if (!row.cells().has(PHONE.key()) && NUMBER.matcher(sms).matches()) {
            row.cells().put(PHONE.key(), sms.matches("[1-9]\\d{10,}") ? "+" + sms : sms);
        }
    }

    private static Optional<String> guess(String value) {
        return value.contains("@")
                ? Optional.of("email")
                : Optional.of("phone").filter(any -> NUMBER.matcher(value).matches());
    }
}

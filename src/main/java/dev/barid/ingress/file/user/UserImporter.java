package dev.barid.ingress.file.user;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.QuietHours;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.ingress.file.FirstRowIndex;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.RecipientColumns;
import dev.barid.ingress.file.consent.ConsentAnswer;
import dev.barid.ingress.file.consent.ConsentAnswerReader;
import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Profile;
import dev.barid.recipient.UserKey;
import dev.barid.recipient.consent.CollectedConsent;
import dev.barid.recipient.consent.ConsentService;
import dev.barid.recipient.erasure.ErasureFilter;
import dev.barid.recipient.user.UserService;
import dev.barid.tabular.model.Column;
import dev.barid.tabular.model.TableLayout;
import dev.barid.tabular.model.TableRow;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Imports users. A column that the file lacks stays as it is in each profile, and an empty cell clears its field. */
@Component
public class UserImporter {
    private static final Column QUIET_START = Column.of("quiet_hours_start", "quiet start, quiet from");
    private static final Column QUIET_END = Column.of("quiet_hours_end", "quiet end, quiet until");
    private static final Column QUIET_HOURS = Column.of("quiet_hours");

    /** Only a heading that says so is an attribute. An export's other columns may hold anything about a person. */
    private static final Pattern ATTRIBUTE = Pattern.compile("(?i)\\s*(?:user|attributes?)\\.(\\w+)\\s*");

    /** These headings name the user only in a list of users. Elsewhere an "id" may be an order's. */
    private static final Column USER_ID =
            RecipientColumns.USER_ID.withFallbacks("id, contact id, record id, subscriber id, uuid");

    private static final TableLayout LAYOUT = RecipientColumns.layout(
            List.of(USER_ID, RecipientColumns.PHONE, RecipientColumns.EMAIL),
            RecipientColumns.TIME_ZONE,
            RecipientColumns.LOCALE,
            QUIET_START,
            QUIET_END,
            QUIET_HOURS);

    private final Catalog catalog;
    private final UserService users;
    private final ConsentService consents;
    private final ErasureFilter erasures;
    private final Clock clock;

    UserImporter(Catalog catalog, UserService users, ConsentService consents, ErasureFilter erasures, Clock clock) {
        this.erasures = erasures;
        this.catalog = catalog;
        this.users = users;
        this.consents = consents;
        this.clock = clock;
    }

    /** Importing is idempotent, so an import that was interrupted is simply run again. */
    public void read(Tenant tenant, ImportSource source, Runnable beforeWriting, ImportReport report)
            throws IOException {
        Instant startedAt = clock.instant();
        // A first pass only checks, so that a file which is refused as a whole changes nothing.
        ConsentAnswerReader answers = ConsentAnswerReader.of(tenant, catalog);
        source.forEachRow(LAYOUT, row -> answers.read(row, reportedLater -> {}));
        beforeWriting.run();
        var seen = new FirstRowIndex(source.scratch());
        source.forEachBatch(LAYOUT, rows -> apply(tenant, rows, answers, seen, startedAt, report));
    }

    private void apply(
            Tenant tenant,
            List<TableRow> rows,
            ConsentAnswerReader answers,
            FirstRowIndex seen,
            Instant startedAt,
            ImportReport report) {
        Predicate<Contact> erased = erasures.erasedSince(startedAt, tenant.name());
        var changes = new HashMap<UserKey, UnaryOperator<Profile>>();
        var optOuts = new ArrayList<CollectedConsent>();
        // A row's last fault shows only once its profile is locked, so the batch is reported after its write.
        var reports = new ArrayList<Runnable>();
        for (TableRow row : rows) {
            var faults = new ArrayList<Fault>();
            Field cells = row.read(faults);
            String userId = cells.at("user_id").text(Parsers::externalId);
            Contact contact = Contact.readProfile(userId, cells, tenant);
            ObjectNode attributes = attributesOf(row);
            var given = new Profile(
                    contact,
                    quietHoursOf(row.cells(), faults),
                    Profile.readAttributes(
                            Field.root(attributes, fault -> faults.add(new Fault("attributes", fault.toString())))));
            List<ConsentAnswer> rowOptOuts =
                    answers.optOutsOf(row, fault -> reports.add(() -> report.warn(row, fault)));
            int earlier = seen.rowOf(userId);
            if (earlier != FirstRowIndex.NONE) {
                faults.add(new Fault("user_id", "is a duplicate of row " + earlier + ", which alone counts"));
            }
            if (erased.test(contact)) {
                faults.add(ImportReport.ERASED_MEANWHILE);
            }
            reports.add(() -> report.acceptOrReject(row, faults));
            if (faults.isEmpty()) {
                seen.add(userId, row.number());
                changes.put(new UserKey(tenant.name(), userId), stored -> {
                    Profile merged = merge(stored, given, row.cells(), attributes);
                    return given.attributes().values().isEmpty() || fits(merged, faults) ? merged : stored;
                });
            }
            // An opt-out is recorded even if its row is rejected.
            var readable = new Contact(userId.isEmpty() ? null : userId, contact.phone(), contact.email(), null, null);
            for (ConsentAnswer optOut : rowOptOuts) {
                var event = optOut.scope().event(ConsentEvent.Answer.NO, ConsentEvent.Via.IMPORT, clock.instant());
                optOuts.add(new CollectedConsent(readable, event, "import", false));
            }
        }
        consents.recordImported(tenant, optOuts);
        users.change(changes);
        reports.forEach(Runnable::run);
    }

    private static boolean fits(Profile merged, List<Fault> faults) {
        Optional<String> limit = Profile.limitPassedBy(merged.attributes());
        limit.ifPresent(
                reason -> faults.add(new Fault("attributes", reason + ", with those that the user already has")));
        return limit.isEmpty();
    }

    /** From columns such as {@code user.first_name}, or from the API's JSON object. An empty cell is null. */
    private static ObjectNode attributesOf(TableRow row) {
        ObjectNode attributes = row.cells().get("attributes") instanceof ObjectNode given
                ? given.deepCopy()
                : row.cells().objectNode();
        row.headings().forEach((key, heading) -> {
            Matcher name = ATTRIBUTE.matcher(heading);
            if (name.matches() && row.cells().has(key) && !key.equals(USER_ID.key())) {
                attributes.set(name.group(1), row.cells().get(key));
            }
        });
        return attributes;
    }

    /** Reads quiet hours from two columns, from one as {@code 21:00-08:00}, or from the API's JSON object. */
    private static @Nullable QuietHours quietHoursOf(ObjectNode cells, List<Fault> faults) {
        JsonNode hours = cells.path(QUIET_HOURS.key());
        String[] ends = hours.asString("").split(" *(\\p{Pd}|to) *", -1);
        if (ends.length == 2) {
            hours = cells.objectNode().put("start", ends[0]).put("end", ends[1]);
        } else if (cells.hasNonNull(QUIET_START.key()) || cells.hasNonNull(QUIET_END.key())) {
            hours = cells.objectNode()
                    .set("start", cells.get(QUIET_START.key()))
                    .set("end", cells.get(QUIET_END.key()));
        }
        return QuietHours.read(Field.root(hours, fault -> faults.add(new Fault(QUIET_HOURS.key(), fault.toString()))));
    }

    private static Profile merge(Profile stored, Profile given, ObjectNode cells, ObjectNode attributes) {
        Function<String, Contact> source = column -> (cells.has(column) ? given : stored).contact();
        boolean hasHours = Stream.of(QUIET_START, QUIET_END, QUIET_HOURS).anyMatch(column -> cells.has(column.key()));
        return new Profile(
                new Contact(
                        given.contact().userId(),
                        source.apply("phone").phone(),
                        source.apply("email").email(),
                        source.apply("time_zone").timeZone(),
                        source.apply("locale").locale()),
                (hasHours ? given : stored).quietHours(),
                stored.attributes().only(name -> !attributes.has(name)).overriddenBy(given.attributes()));
    }
}

package dev.barid.imports;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.QuietHours;
import dev.barid.catalog.Tenant;
import dev.barid.platform.Json;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import dev.barid.platform.table.Column;
import dev.barid.platform.table.Layout;
import dev.barid.platform.table.Line;
import dev.barid.policy.Word;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Profile;
import dev.barid.recipient.UserKey;
import dev.barid.recipient.consent.ConsentRecord;
import dev.barid.recipient.consent.Consents;
import dev.barid.recipient.erasure.RecentErasures;
import dev.barid.recipient.user.Users;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads a file of users. A column that it lacks stays as it is in each profile, and an empty cell clears its field. */
@Component
public class UserImport {
    private static final Column QUIET_START = Column.of("quiet_hours_start", "quiet start", "quiet from");
    private static final Column QUIET_END = Column.of("quiet_hours_end", "quiet end", "quiet until");
    private static final Column QUIET_HOURS = Column.of("quiet_hours");

    /** Only in a list of users can these be nothing but the user's id. Elsewhere an "id" may be an order's. */
    private static final Column USER_ID =
            Headings.USER_ID.orElse("id", "contact id", "record id", "subscriber id", "uuid");

    private static final Layout LAYOUT = Headings.identifiedBy(
            List.of(USER_ID, Headings.PHONE, Headings.EMAIL),
            Headings.TIME_ZONE,
            Headings.LOCALE,
            QUIET_START,
            QUIET_END,
            QUIET_HOURS);

    private final Catalog catalog;
    private final Users users;
    private final Consents consents;
    private final RecentErasures erasures;
    private final Clock clock;

    UserImport(Catalog catalog, Users users, Consents consents, RecentErasures erasures, Clock clock) {
        this.erasures = erasures;
        this.catalog = catalog;
        this.users = users;
        this.consents = consents;
        this.clock = clock;
    }

    /** Applying it twice changes nothing more, so one that was cut off is simply read again. */
    public void read(Tenant tenant, Source source, Runnable beforeWriting, Report report) throws IOException {
        Instant begun = clock.instant();
        // Once through first, so that a file which is refused as a whole changes nothing.
        Marks marks = Marks.of(tenant, catalog);
        source.forEachSet(LAYOUT, lines -> lines.forEach(line -> marks.read(line, reportedLater -> {})));
        beforeWriting.run();
        var seen = new FirstRows(source.scratch());
        source.forEachSet(
                LAYOUT, lines -> apply(tenant, lines, marks, seen, erasures.from(begun, tenant.name()), report));
    }

    private void apply(
            Tenant tenant, List<Line> lines, Marks marks, FirstRows seen, Predicate<Contact> erased, Report report) {
        var changes = new HashMap<UserKey, UnaryOperator<Profile>>();
        var optOuts = new ArrayList<ConsentRecord>();
        for (Line line : lines) {
            var faults = new ArrayList<Fault>();

            Field cells = line.read(faults);
            String userId = cells.at("user_id").required().or("", Values::callersId);
            var given = new Profile(Contact.readProfile(userId, cells, tenant), quietHoursOf(line.cells(), faults));
            List<Mark> nos = marks.nosOf(line, fault -> report.note(line, List.of(fault)));
            if (seen.rowOf(userId) != FirstRows.NONE) {
                faults.add(
                        new Fault("user_id", "is a duplicate of row " + seen.rowOf(userId) + ", which alone counts"));
            }
            if (erased.test(given.contact())) {
                faults.add(Report.ERASED_MEANWHILE);
            }
            if (report.judge(line, faults)) {
                seen.add(userId, line.number());
                changes.put(new UserKey(tenant.name(), userId), stored -> merge(stored, given, line.cells()));
            }
            // Whatever else is wrong with the row.
            var readable = new Contact(
                    userId.isEmpty() ? null : userId,
                    given.contact().phone(),
                    given.contact().email(),
                    null,
                    null);
            for (Mark no : nos) {
                optOuts.add(new ConsentRecord(
                        readable,
                        no.topic().word(Word.Answer.NO, Word.Voice.IMPORT, clock.instant()),
                        "import",
                        false));
            }
        }
        consents.recordImported(tenant, optOuts);
        users.change(changes);
    }

    /** In two columns, in one as {@code 21:00-08:00}, or as the API's object. */
    private static @Nullable QuietHours quietHoursOf(ObjectNode cells, List<Fault> faults) {
        JsonNode hours = cells.path(QUIET_HOURS.key());
        String[] ends = hours.asString("").split(" *(\\p{Pd}|to) *", -1);
        if (ends.length == 2) {
            hours = Json.MAPPER.createObjectNode().put("start", ends[0]).put("end", ends[1]);
        } else if (cells.hasNonNull(QUIET_START.key()) || cells.hasNonNull(QUIET_END.key())) {
            hours = Json.MAPPER
                    .createObjectNode()
                    .set("start", cells.get(QUIET_START.key()))
                    .set("end", cells.get(QUIET_END.key()));
        }
        return QuietHours.read(Field.root(hours, fault -> faults.add(new Fault(QUIET_HOURS.key(), fault.toString()))));
    }

    private static Profile merge(Profile stored, Profile given, ObjectNode cells) {
        Function<String, Contact> source = column -> (cells.has(column) ? given : stored).contact();
        boolean hasHours = Stream.of(QUIET_START, QUIET_END, QUIET_HOURS).anyMatch(column -> cells.has(column.key()));
        return new Profile(
                new Contact(
                        given.contact().userId(),
                        source.apply("phone").phone(),
                        source.apply("email").email(),
                        source.apply("time_zone").timeZone(),
                        source.apply("locale").locale()),
                (hasHours ? given : stored).quietHours());
    }
}

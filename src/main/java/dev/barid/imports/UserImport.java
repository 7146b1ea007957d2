package dev.barid.imports;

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
import dev.barid.recipient.consent.Topic;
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

    private static final Layout LAYOUT =
            Headings.with(Headings.TIME_ZONE, Headings.LOCALE, QUIET_START, QUIET_END, QUIET_HOURS);

    private final Users users;
    private final Consents consents;
    private final RecentErasures erasures;
    private final Clock clock;

    UserImport(Users users, Consents consents, RecentErasures erasures, Clock clock) {
        this.erasures = erasures;
        this.users = users;
        this.consents = consents;
        this.clock = clock;
    }

    /** Applying it twice changes nothing more, so one that was cut off is simply read again. */
    public void read(Tenant tenant, Source source, Runnable beforeWriting, Report report) throws IOException {
        Instant begun = clock.instant();
        // Once through first, so that a file which is refused as a whole changes nothing.
        source.forEachSet(LAYOUT, lines -> {});
        beforeWriting.run();
        var seen = new FirstRows(source.scratch());
        source.forEachSet(LAYOUT, lines -> apply(tenant, lines, seen, erasures.from(begun, tenant.name()), report));
    }

    private void apply(Tenant tenant, List<Line> lines, FirstRows seen, Predicate<Contact> erased, Report report) {
        var changes = new HashMap<UserKey, UnaryOperator<Profile>>();
        var optOuts = new ArrayList<ConsentRecord>();
        for (Line line : lines) {
            var faults = new ArrayList<Fault>();
            nameTheId(line.cells());
            Field cells = line.read(faults);
            String userId = cells.at("user_id").required().or("", Values::callersId);
            var given = new Profile(Contact.readProfile(userId, cells, tenant), quietHoursOf(line.cells(), faults));
            Marks marks = Marks.of(line.cells(), fault -> report.note(line, List.of(fault)));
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
            if (marks.isNo()) {
                Contact readable = Contact.readIdentity(Field.root(line.cells(), reportedAbove -> {}), tenant);
                optOuts.add(new ConsentRecord(
                        readable,
                        marks.narrow(new Topic(null, null)).word(Word.Answer.NO, Word.Voice.IMPORT, clock.instant()),
                        "import",
                        false));
            }
        }
        consents.recordImported(tenant, optOuts);
        users.change(changes);
    }

    /** In a list of users, and only there, a column called just that can be nothing else. */
    private static void nameTheId(ObjectNode cells) {
        Stream.of("user_id", "customerid", "id")
                .filter(cells::has)
                .findFirst()
                .ifPresent(column -> cells.set("user_id", cells.get(column)));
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

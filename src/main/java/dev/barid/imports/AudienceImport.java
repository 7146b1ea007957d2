package dev.barid.imports;

import dev.barid.catalog.Params;
import dev.barid.catalog.Tenant;
import dev.barid.notification.Member;
import dev.barid.notification.audience.Audience;
import dev.barid.notification.audience.AudienceWriter;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Field;
import dev.barid.platform.table.Layout;
import dev.barid.platform.table.Line;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Directory;
import dev.barid.recipient.ProfileStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Reads one file into an audience, with each person once. */
final class AudienceImport {
    private static final Layout LAYOUT = Headings.with(Headings.TIME_ZONE, Headings.LOCALE);
    private static final Set<String> FIELDS = Set.of("user_id", "phone", "email", "time_zone", "locale");
    private static final int MOST_COLUMNS = 2_000;

    /** What is asked of a row when its type is known. */
    interface Check {
        Check NONE = (member, contact, faults) -> "";

        /** Returns what tells one person's messages apart; empty if a person is to get only one. */
        String messageOf(Member member, Contact contact, Consumer<Fault> faults);

        default boolean heedsOptOuts() {
            return true;
        }
    }

    private record Read(Line line, Member member, boolean optedOut, List<Fault> faults) {}

    private final Set<String> columns = new TreeSet<>();
    private final Tenant tenant;
    private final ProfileStore profiles;
    private final AudienceWriter writer;
    private final Check check;
    private final Report report;
    private final FirstRows seen;
    private final FirstRows marked;

    AudienceImport(
            Tenant tenant, ProfileStore profiles, AudienceWriter writer, Check check, Report report, Path scratch) {
        this.tenant = tenant;
        this.profiles = profiles;
        this.writer = writer;
        this.check = check;
        this.report = report;
        this.seen = new FirstRows(scratch);
        this.marked = new FirstRows(scratch);
    }

    Audience read(Source source) throws IOException {
        source.forEachSet(LAYOUT, this::add);
        return writer.end(columns);
    }

    private void add(List<Line> lines) {
        List<Read> rows = lines.stream().map(this::read).toList();
        Directory directory = profiles.directoryOf(
                tenant.name(), rows.stream().map(row -> row.member().contact()));
        for (Read row : rows) {
            Member member = row.member();
            Contact contact = directory.complete(tenant.name(), member.contact());
            heedMarks(row, contact);
            String message = row.faults().isEmpty() ? check.messageOf(member, contact, row.faults()::add) : "";
            if (row.faults().isEmpty()) {
                member = member.withRepeated(repeatsOf(member.row(), contact, message, row.faults()));
            }
            if (report.judge(row.line(), row.faults())) {
                writer.add(member, Audience.zoneOf(contact));
            }
        }
    }

    private Read read(Line line) {
        var faults = new ArrayList<>(line.faults());
        Contact contact =
                Contact.read(Field.root(line.cells(), line.faults().isEmpty() ? faults::add : following -> {}), tenant);
        var values = new HashMap<String, Object>();
        for (var cell : line.cells().properties()) {
            if (!FIELDS.contains(cell.getKey())) {
                if (columns.size() < MOST_COLUMNS) {
                    columns.add(cell.getKey());
                }
                if (!cell.getValue().isNull()) {
                    values.put(cell.getKey(), cell.getValue());
                }
            }
        }
        Marks marks = check.heedsOptOuts() ? Marks.of(line.cells(), faults::add) : Marks.NONE;
        if (marks.isNo()) {
            faults.add(new Fault(marks.column(), "marks this person as opted out"));
        }
        return new Read(line, Member.of(line.number(), contact, new Params(values)), marks.isNo(), faults);
    }

    /** One row's mark holds for the person's other rows too, before it or after. */
    private void heedMarks(Read row, Contact contact) {
        for (String identity : identitiesOf(contact, "")) {
            if (row.optedOut()) {
                marked.add(identity, row.member().row());
                if (seen.rowOf(identity) != FirstRows.NONE) {
                    writer.markOptedOut(seen.rowOf(identity));
                }
            } else if (row.faults().isEmpty() && marked.rowOf(identity) != FirstRows.NONE) {
                row.faults()
                        .add(new Fault("", "is the person whom row " + marked.rowOf(identity) + " marks as opted out"));
            }
        }
    }

    private static List<String> identitiesOf(Contact contact, String message) {
        return Stream.concat(
                        Stream.ofNullable(contact.userId()).map(id -> userKey(id, message)),
                        contact.addresses().stream().map(address -> addressKey(address, message)))
                .toList();
    }

    private static String userKey(String userId, String message) {
        return "user " + userId + "\n" + message;
    }

    private static String addressKey(String address, String message) {
        return address.toLowerCase(Locale.ROOT) + "\n" + message;
    }

    /**
     * A row with an earlier row's user id, or with no address of its own, is that person again, and is at fault. One
     * that shares only some, as a household does its phone, is kept, and those addresses are returned.
     */
    private List<String> repeatsOf(int row, Contact contact, String message, List<Fault> faults) {

        String user = contact.userId() == null ? null : userKey(contact.userId(), message);
        List<String> addresses = contact.addresses();
        List<String> repeated = addresses.stream()
                .filter(address -> seen.rowOf(addressKey(address, message)) != FirstRows.NONE)
                .toList();
        if (user != null && seen.rowOf(user) != FirstRows.NONE) {
            faults.add(duplicate("user_id", seen.rowOf(user)));
        } else if (!addresses.isEmpty() && repeated.size() == addresses.size()) {
            faults.add(duplicate(
                    contact.phone() == null ? "email" : "phone", seen.rowOf(addressKey(addresses.get(0), message))));
        } else {
            identitiesOf(contact, message).forEach(key -> seen.add(key, row));
        }
        return repeated;
    }

    private static Fault duplicate(String column, int firstRow) {
        return new Fault(column, "is a duplicate of row " + firstRow + ", which alone is sent");
    }
}

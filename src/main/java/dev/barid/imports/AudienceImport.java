package dev.barid.imports;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Params;
import dev.barid.catalog.Tenant;
import dev.barid.notification.Member;
import dev.barid.notification.audience.Audience;
import dev.barid.notification.audience.AudienceWriter;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Field;
import dev.barid.platform.table.Column;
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
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Reads one file into an audience, with each person once. */
final class AudienceImport {
    private static final Layout LAYOUT = Headings.with(Headings.TIME_ZONE, Headings.LOCALE);
    private static final Set<String> FIELDS = Set.of("user_id", "phone", "email", "time_zone", "locale");
    private static final Set<String> OPT_OUT_MARKS = Stream.concat(
                    Stream.of(Headings.OPTED_OUT.key()), Headings.OPTED_OUT.headings().stream())
            .map(Column::plain)
            .collect(toSet());
    private static final int MOST_COLUMNS = 2_000;

    /** What is asked of a row when its type is known. */
    interface Check {
        Check NONE = (member, contact, faults) -> "";

        /** Returns what tells one person's messages apart; empty if a person is to get only one. */
        String messageOf(Member member, Contact contact, Consumer<Fault> faults);
    }

    private record Read(Line line, Member member, List<Fault> faults) {}

    private final Set<String> columns = new TreeSet<>();
    private final Tenant tenant;
    private final ProfileStore profiles;
    private final AudienceWriter writer;
    private final Check check;
    private final Report report;
    private final FirstRows seen;

    AudienceImport(
            Tenant tenant, ProfileStore profiles, AudienceWriter writer, Check check, Report report, Path scratch) {
        this.tenant = tenant;
        this.profiles = profiles;
        this.writer = writer;
        this.check = check;
        this.report = report;
        this.seen = new FirstRows(scratch);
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
                if (OPT_OUT_MARKS.contains(cell.getKey()) && Answers.marksOptOut(cell.getValue())) {
                    faults.add(new Fault(cell.getKey(), "marks this person as opted out"));
                } else if (!cell.getValue().isNull()) {
                    values.put(cell.getKey(), cell.getValue());
                }
            }
        }
        return new Read(line, new Member(line.number(), contact, new Params(values), List.of()), faults);
    }

    /**
     * A row with an earlier row's user id, or with no address of its own, is that person again, and is at fault. One
     * that shares only some, as a household does its phone, is kept, and those addresses are returned.
     */
    private List<String> repeatsOf(int row, Contact contact, String message, List<Fault> faults) {
        UnaryOperator<String> keyOf = address -> address.toLowerCase(Locale.ROOT) + "\n" + message;
        String user = contact.userId() == null ? null : "user " + contact.userId() + "\n" + message;
        List<String> addresses = contact.addresses();
        List<String> repeated = addresses.stream()
                .filter(address -> seen.rowOf(keyOf.apply(address)) != FirstRows.NONE)
                .toList();
        if (user != null && seen.rowOf(user) != FirstRows.NONE) {
            faults.add(duplicate("user_id", seen.rowOf(user)));
        } else if (!addresses.isEmpty() && repeated.size() == addresses.size()) {
            faults.add(
                    duplicate(contact.phone() == null ? "email" : "phone", seen.rowOf(keyOf.apply(addresses.get(0)))));
        } else {
            Stream.concat(Stream.ofNullable(user), addresses.stream().map(keyOf))
                    .forEach(key -> seen.add(key, row));
        }
        return repeated;
    }

    private static Fault duplicate(String column, int firstRow) {
        return new Fault(column, "is a duplicate of row " + firstRow + ", which alone is sent");
    }
}

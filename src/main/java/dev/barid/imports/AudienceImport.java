package dev.barid.imports;

import dev.barid.catalog.Params;
import dev.barid.catalog.Tenant;
import dev.barid.notification.Member;
import dev.barid.notification.audience.Audience;
import dev.barid.notification.audience.AudienceChunks;
import dev.barid.notification.audience.AudienceWriter;
import dev.barid.platform.input.Fault;
import dev.barid.platform.table.Layout;
import dev.barid.platform.table.Line;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Directory;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.consent.Topic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;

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

    private record Read(Line line, Member member, List<Fault> faults) {}

    private final Set<String> columns = new TreeSet<>();
    private final Tenant tenant;
    private final ProfileStore profiles;
    private final AudienceWriter writer;
    private final AudienceChunks chunks;
    private final Marks marks;
    private final Check check;
    private final Report report;
    private final People people;

    AudienceImport(
            Tenant tenant,
            ProfileStore profiles,
            AudienceWriter writer,
            AudienceChunks chunks,
            Marks marks,
            Check check,
            Report report,
            Path scratch) {
        this.tenant = tenant;
        this.profiles = profiles;
        this.writer = writer;
        this.chunks = chunks;
        this.marks = marks;
        this.check = check;
        this.report = report;
        this.people = new People(scratch);
    }

    Audience read(Source source) throws IOException {
        source.forEachSet(LAYOUT, this::add);
        Audience audience = writer.end(columns);
        if (people.anyMarkedLate()) {
            chunks.rewrite(tenant.name(), audience.id(), this::withAllMarks);
        }
        return audience;
    }

    private List<Member> withAllMarks(List<Member> members) {
        Directory directory =
                profiles.directoryOf(tenant.name(), members.stream().map(Member::contact));
        return members.stream()
                .map(member -> withMarks(member, directory.complete(tenant.name(), member.contact())))
                .toList();
    }

    /** A row's own no holds even if the row has no address on that channel yet, as a profile may supply one. */
    private Member withMarks(Member member, Contact contact) {
        return member.withRefused(people.refusedBy(contact, member.refused()));
    }

    private void add(List<Line> lines) {
        List<Read> rows = lines.stream().map(this::read).toList();
        Directory directory = profiles.directoryOf(
                tenant.name(), rows.stream().map(row -> row.member().contact()));
        for (Read row : rows) {
            Member member = row.member();
            Contact contact = directory.complete(tenant.name(), member.contact());
            row.member().refused().forEach(topic -> people.mark(row.line().number(), contact, topic));
            member = withMarks(member, contact);
            if (member.refused().contains(Topic.EVERYTHING)
                    && !row.member().refused().contains(Topic.EVERYTHING)) {
                people.rowMarking(contact, Topic.EVERYTHING)
                        .ifPresent(other -> row.faults()
                                .add(new Fault("", "is the person whom row " + other + " marks as opted out")));
            }
            String message = row.faults().isEmpty() ? check.messageOf(member, contact, row.faults()::add) : "";
            if (row.faults().isEmpty()) {
                member = member.withRepeated(people.take(
                        member.row(),
                        contact,
                        message,
                        row.faults()::add,
                        note -> report.note(row.line(), List.of(note))));
            }
            if (report.judge(row.line(), row.faults())) {
                writer.add(member, Audience.zoneOf(contact));
            }
        }
    }

    private Read read(Line line) {
        var faults = new ArrayList<Fault>();
        Contact contact = Contact.read(line.read(faults), tenant);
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
        List<Mark> nos = check.heedsOptOuts() ? marks.nosOf(line, faults::add) : List.of();
        nos.stream()
                .filter(no -> no.topic().equals(Topic.EVERYTHING))
                .forEach(no -> faults.add(new Fault(no.column(), "marks this person as opted out")));
        return new Read(
                line,
                Member.of(line.number(), contact, new Params(values))
                        .withRefused(nos.stream().map(Mark::topic).toList()),
                faults);
    }
}

package dev.barid.ingress.file.audience;

import static dev.barid.recipient.consent.ConsentScope.EVERYTHING;

import dev.barid.audience.Audience;
import dev.barid.audience.AudienceChunkStore;
import dev.barid.audience.AudienceWriter;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.channel.AddressKind;
import dev.barid.catalog.template.Params;
import dev.barid.infra.input.Fault;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.ingress.file.RecipientColumns;
import dev.barid.ingress.file.consent.ConsentAnswer;
import dev.barid.ingress.file.consent.ConsentAnswerReader;
import dev.barid.ingress.file.consent.ConsentHeadings;
import dev.barid.notification.model.AudienceMember;
import dev.barid.recipient.Contact;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import dev.barid.recipient.consent.ConsentScope;
import dev.barid.tabular.model.TableLayout;
import dev.barid.tabular.model.TableRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Reads one file into an audience, with each person once. */
final class AudienceFileReader {
    private static final TableLayout LAYOUT =
            RecipientColumns.layoutWith(RecipientColumns.TIME_ZONE, RecipientColumns.LOCALE);
    private static final Set<String> FIELDS = Set.of("user_id", "phone", "email", "time_zone", "locale");
    private static final Map<String, AddressKind> ADDRESS_COLUMNS =
            Map.of("phone", AddressKind.PHONE, "email", AddressKind.EMAIL);
    private static final int MAX_COLUMNS = 2_000;

    /** Checks a row against the notification type, where the import knows the type. */
    interface RowCheck {
        RowCheck NONE = (member, contact, faults) -> "";

        /** Returns a key that tells one person's messages apart, or an empty text if a person gets only one. */
        String messageKeyOf(AudienceMember member, Contact contact, Consumer<Fault> faults);

        default boolean respectsOptOuts() {
            return true;
        }
    }

    private record ParsedRow(TableRow row, AudienceMember member, List<Fault> faults, List<Fault> warnings) {}

    private final Map<String, String> headingByColumn = new TreeMap<>();
    private final Tenant tenant;
    private final ProfileStore profiles;
    private final AudienceWriter writer;
    private final ConsentAnswerReader answers;
    private final Set<AddressKind> needed;
    private final RowCheck rowCheck;
    private final List<ImportReport> reports;
    private final RecipientIndex recipients;

    AudienceFileReader(
            Tenant tenant,
            ProfileStore profiles,
            AudienceWriter writer,
            ConsentAnswerReader answers,
            Set<AddressKind> needed,
            RowCheck rowCheck,
            List<ImportReport> reports,
            Path scratch) {
        this.tenant = tenant;
        this.profiles = profiles;
        this.writer = writer;
        this.answers = answers;
        this.rowCheck = rowCheck;
        this.needed = needed;
        this.reports = reports;
        this.recipients = new RecipientIndex(scratch);
    }

    Audience read(ImportSource source, AudienceChunkStore chunks) throws IOException {
        source.forEachBatch(LAYOUT, this::add);
        Audience audience = writer.finish(headingByColumn.keySet());
        if (recipients.hasLateOptOuts()) {
            chunks.rewrite(tenant.name(), audience.id(), this::withAllOptOuts);
        }
        return audience;
    }

    /** The headings of the columns that mean nothing unless they fill a parameter. */
    List<String> valueHeadings() {
        return headingByColumn.values().stream()
                .filter(heading -> !ConsentHeadings.isUnderstood(heading))
                .toList();
    }

    private List<AudienceMember> withAllOptOuts(List<AudienceMember> members) {
        UserDirectory directory =
                profiles.directoryOf(tenant.name(), members.stream().map(AudienceMember::contact));
        return members.stream()
                .map(member -> withOptOuts(member, directory.complete(tenant.name(), member.contact())))
                .toList();
    }

    /** A row's own opt-out holds even if the row has no address on that channel, as a profile may supply one. */
    private AudienceMember withOptOuts(AudienceMember member, Contact contact) {
        return member.withOptOutScopes(recipients.optOutsOf(contact, member.optOutScopes()));
    }

    private void add(List<TableRow> rows) {
        List<ParsedRow> batch = rows.stream().map(this::parse).toList();
        UserDirectory directory = profiles.directoryOf(
                tenant.name(), batch.stream().map(parsed -> parsed.member().contact()));
        for (ParsedRow parsed : batch) {
            Contact contact = directory.complete(tenant.name(), parsed.member().contact());
            add(parsed, contact);
        }
    }

    /** @param contact the member's own, completed from the profile */
    private void add(ParsedRow parsed, Contact contact) {
        TableRow row = parsed.row();
        AudienceMember given = parsed.member();
        List<Fault> faults = parsed.faults();
        given.optOutScopes().forEach(scope -> recipients.addOptOut(row.number(), contact, scope));
        AudienceMember member = withOptOuts(given, contact);
        if (member.optOutScopes().contains(EVERYTHING) && !given.optOutScopes().contains(EVERYTHING)) {
            int other = recipients.rowOfOptOut(contact, EVERYTHING).orElseThrow();
            faults.add(new Fault("", "is the person whom row " + other + " marks as opted out"));
        }
        String messageKey = faults.isEmpty() ? rowCheck.messageKeyOf(member, contact, faults::add) : "";
        if (faults.isEmpty()) {
            member = member.withDuplicateAddresses(
                    recipients.accept(row.number(), contact, messageKey, faults::add, parsed.warnings()::add));
        }
        reports.forEach(report -> report.acceptOrReject(row, faults));
        if (faults.isEmpty()) {
            parsed.warnings().forEach(warning -> reports.forEach(report -> report.warn(row, warning)));
            writer.add(member, Audience.zoneOf(contact));
        }
    }

    private ParsedRow parse(TableRow row) {
        var faults = new ArrayList<Fault>();
        Contact contact = Contact.read(row.read(faults), tenant);
        List<Fault> warnings =
                row.faults().isEmpty() && contact.identifiesAnyone() ? takeHarmless(faults) : new ArrayList<>();
        var values = new HashMap<String, Object>();
        for (var cell : row.cells().properties()) {
            if (!FIELDS.contains(cell.getKey())) {
                if (headingByColumn.size() < MAX_COLUMNS) {
                    headingByColumn.putIfAbsent(
                            cell.getKey(), row.headings().getOrDefault(cell.getKey(), cell.getKey()));
                }
                if (!cell.getValue().isNull()) {
                    values.put(cell.getKey(), cell.getValue());
                }
            }
        }
        List<ConsentAnswer> optOuts = rowCheck.respectsOptOuts() ? answers.optOutsOf(row, faults::add) : List.of();
        optOuts.stream()
                .filter(optOut -> optOut.scope().equals(EVERYTHING))
                .forEach(optOut -> faults.add(new Fault(optOut.column(), "marks this person as opted out")));
        List<ConsentScope> scopes = optOuts.stream().map(ConsentAnswer::scope).toList();
        AudienceMember member = AudienceMember.of(row.number(), contact, new Params(values));
        return new ParsedRow(row, member.withOptOutScopes(scopes), faults, warnings);
    }

    /** Takes out the faults of addresses that nothing will be sent to, and returns them as warnings. */
    private List<Fault> takeHarmless(List<Fault> faults) {
        var warnings = new ArrayList<Fault>();
        for (Fault fault : List.copyOf(faults)) {
            AddressKind kind = ADDRESS_COLUMNS.get(fault.field());
            if (kind != null && !needed.contains(kind)) {
                faults.remove(fault);
                warnings.add(new Fault(fault.field(), fault.reason() + "; the row is kept without it"));
            }
        }
        return warnings;
    }
}

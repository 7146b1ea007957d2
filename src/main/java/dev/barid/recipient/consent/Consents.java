package dev.barid.recipient.consent;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Tenant;
import dev.barid.platform.Names;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Page;
import dev.barid.policy.Word;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Directory;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.Subject;
import dev.barid.recipient.Subjects;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Records what tenants have collected, and shows a person's history. */
@Component
public class Consents {
    /** @param about {@code user_id}, {@code phone} or {@code email} */
    public record View(
            UUID consentId,
            String about,
            String answer,
            @Nullable Channel channel,
            @Nullable String category,
            @Nullable String notificationType,
            @Nullable String sender,
            String via,
            String source,
            Instant givenAt,
            Instant recordedAt) {}

    private final ConsentStore store;
    private final ProfileStore profiles;
    private final Persons persons;
    private final Subjects subjects;
    private final Database database;

    Consents(ConsentStore store, ProfileStore profiles, Persons persons, Subjects subjects, Database database) {
        this.store = store;
        this.profiles = profiles;
        this.persons = persons;
        this.subjects = subjects;
        this.database = database;
    }

    public void record(Tenant tenant, ConsentRecord record) {
        database.runInTransaction(Pool.INTAKE, () -> store.record(statementsOf(tenant, List.of(record))));
    }

    /** A nightly list says the same again and again. What has no date is recorded anew only if something was said since. */
    public void recordImported(Tenant tenant, List<ConsentRecord> records) {
        List<ConsentRecord> undated =
                records.stream().filter(record -> !record.dated()).toList();
        Directory directory =
                profiles.directoryOf(tenant.name(), undated.stream().map(ConsentRecord::contact));
        Function<ConsentRecord, List<Persons.Key>> keysOf =
                record -> keysOf(tenant, directory.complete(tenant.name(), record.contact()));
        Function<Persons.Key, Person> known =
                persons.of(undated.stream().map(keysOf).flatMap(List::stream).collect(toSet()));
        var own = new Histories(
                store,
                statementsOf(tenant, undated).stream().map(Statement::subject).collect(toSet()));
        Predicate<ConsentRecord> isNews = record -> record.dated()
                || !Stream.concat(
                                statementsOf(tenant, List.of(record)).stream()
                                        .map(statement -> own.of(List.of(statement.subject()))),
                                keysOf.apply(record).stream().flatMap(key -> known.apply(key).histories().stream()))
                        .allMatch(history -> history.endsWith(record.word()));
        store.record(statementsOf(tenant, records.stream().filter(isNews).toList()));
    }

    private List<Persons.Key> keysOf(Tenant tenant, Contact contact) {
        return contact.addresses().stream()
                .map(address -> new Persons.Key(tenant.name(), contact.userId(), subjects.ofSpellings(address)))
                .toList();
    }

    /** One that is on record already, with the same time and source, has the same cause. */
    private List<Statement> statementsOf(Tenant tenant, List<ConsentRecord> records) {
        return records.stream()
                .flatMap(record -> subjects.of(tenant.name(), record.contact()).stream()
                        .map(subject -> new Statement(subject, record.word(), record.source(), causeOf(record))))
                .toList();
    }

    /** Digests of this text are stored, so its form must stay. */
    private static String causeOf(ConsentRecord record) {
        Word word = record.word();
        String text = "Word[answer=%s, voice=%s, channel=%s, type=%s, sender=null, at=%s]%s"
                .formatted(
                        word.answer(),
                        word.voice(),
                        word.channel(),
                        word.category() == null ? word.type() : "category:" + word.category(),
                        word.at(),
                        record.source());
        return DigestUtils.sha256Hex(text).substring(0, 32);
    }

    /** A user's history includes that of the addresses in the profile. */
    public Page<View> history(Tenant tenant, Contact person, Page.Request page) {
        return database.using(Pool.INTAKE, () -> {
            Contact whole = profiles.complete(tenant.name(), person);
            var about = new HashMap<Subject, String>();
            BiConsumer<String, String> include = (name, hash) -> about.put(new Subject(tenant.name(), hash), name);
            Optional.ofNullable(whole.userId()).ifPresent(id -> include.accept("user_id", subjects.ofUser(id)));
            whole.addressOn(Channel.SMS)
                    .ifPresent(phone -> subjects.ofSpellings(phone).forEach(hash -> include.accept("phone", hash)));
            whole.addressOn(Channel.EMAIL).ifPresent(email -> include.accept("email", subjects.ofAddress(email)));
            return page.pageOf(
                    store.history(about.keySet(), page.after(), page.rowsToRead()).stream()
                            .map(entry -> viewOf(
                                    entry,
                                    requireNonNull(about.get(entry.statement().subject()))))
                            .toList(),
                    View::consentId);
        });
    }

    private static View viewOf(ConsentStore.Entry entry, String about) {
        Word word = entry.statement().word();
        return new View(
                entry.id(),
                about,
                Names.of(word.answer()),
                word.channel(),
                word.category(),
                word.type(),
                word.sender(),
                word.voice().via(),
                entry.statement().source(),
                word.at(),
                entry.recordedAt());
    }
}

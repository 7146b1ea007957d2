package dev.barid.recipient.consent;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Tenant;
import dev.barid.platform.Names;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Page;
import dev.barid.policy.Word;
import dev.barid.recipient.Contact;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.Subject;
import dev.barid.recipient.Subjects;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.BiConsumer;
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
            @Nullable String notificationType,
            @Nullable String sender,
            String via,
            String source,
            Instant givenAt,
            Instant recordedAt) {}

    private final ConsentStore store;
    private final ProfileStore profiles;
    private final Subjects subjects;
    private final Database database;

    Consents(ConsentStore store, ProfileStore profiles, Subjects subjects, Database database) {
        this.store = store;
        this.profiles = profiles;
        this.subjects = subjects;
        this.database = database;
    }

    /** One that is on record already, with the same time and source, is not recorded again. */
    public void record(Pool pool, Tenant tenant, List<ConsentRecord> records) {
        List<Statement> statements = records.stream()
                .flatMap(record -> subjects.of(record.contact()).stream()
                        .map(hash -> new Statement(
                                new Subject(tenant.name(), hash), record.word(), record.source(), causeOf(record))))
                .toList();
        database.runInTransaction(pool, () -> store.record(statements));
    }

    private static String causeOf(ConsentRecord record) {
        return DigestUtils.sha256Hex(record.word() + record.source()).substring(0, 32);
    }

    /** A user's history includes that of the addresses in the profile. */
    public Page<View> history(Tenant tenant, Contact person, Page.Request page) {
        return database.using(Pool.INTAKE, () -> {
            Contact whole = profiles.complete(tenant.name(), person);
            var about = new HashMap<Subject, String>();
            BiConsumer<String, String> include = (name, hash) -> about.put(new Subject(tenant.name(), hash), name);
            Optional.ofNullable(whole.userId()).ifPresent(id -> include.accept("user_id", subjects.ofUser(id)));
            whole.addressOn(Channel.SMS).ifPresent(phone -> include.accept("phone", subjects.ofAddress(phone)));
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
                word.type(),
                word.sender(),
                Names.of(word.voice()),
                entry.statement().source(),
                word.at(),
                entry.recordedAt());
    }
}

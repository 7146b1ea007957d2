package dev.barid.recipient.consent;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Tenant;
import dev.barid.infra.EnumNames;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Page;
import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.Contact;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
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
public class ConsentService {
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
    private final RecipientContextLoader recipients;
    private final IdentityHasher hasher;
    private final Database database;

    ConsentService(
            ConsentStore store,
            ProfileStore profiles,
            RecipientContextLoader recipients,
            IdentityHasher hasher,
            Database database) {
        this.store = store;
        this.profiles = profiles;
        this.recipients = recipients;
        this.hasher = hasher;
        this.database = database;
    }

    public void record(Tenant tenant, CollectedConsent consent) {
        database.runInTransaction(Pool.INTAKE, () -> store.record(changesOf(tenant, List.of(consent))));
    }

    /** A nightly import repeats itself, so an undated entry is skipped unless the answer has changed since. */
    public void recordImported(Tenant tenant, List<CollectedConsent> consents) {
        List<CollectedConsent> undated =
                consents.stream().filter(consent -> !consent.dated()).toList();
        UserDirectory directory =
                profiles.directoryOf(tenant.name(), undated.stream().map(CollectedConsent::contact));
        Function<CollectedConsent, List<RecipientContextLoader.Key>> keysOf =
                consent -> keysOf(tenant, directory.complete(tenant.name(), consent.contact()));
        Function<RecipientContextLoader.Key, RecipientContext> contexts = recipients.load(
                undated.stream().map(keysOf).flatMap(List::stream).collect(toSet()));
        var histories = store.historiesOf(
                changesOf(tenant, undated).stream().map(ConsentChange::identity).collect(toSet()));
        Predicate<CollectedConsent> isNew = consent -> consent.dated()
                || !Stream.concat(
                                changesOf(tenant, List.of(consent)).stream()
                                        .map(change -> histories.of(List.of(change.identity()))),
                                keysOf.apply(consent).stream().flatMap(key -> contexts.apply(key).histories().stream()))
                        .allMatch(history -> history.alreadyRecords(consent.event()));
        store.record(changesOf(tenant, consents.stream().filter(isNew).toList()));
    }

    private List<RecipientContextLoader.Key> keysOf(Tenant tenant, Contact contact) {
        return Stream.of(Channel.SMS, Channel.EMAIL)
                .flatMap(channel -> contact.addressOn(channel).map(hasher::ofSpellings).stream()
                        .map(hashes ->
                                new RecipientContextLoader.Key(tenant.name(), contact.userId(), channel, hashes)))
                .toList();
    }

    private List<ConsentChange> changesOf(Tenant tenant, List<CollectedConsent> consents) {
        return consents.stream()
                .flatMap(consent -> hasher.of(tenant.name(), consent.contact()).stream()
                        .map(hash ->
                                new ConsentChange(hash, consent.event(), consent.source(), idempotencyKeyOf(consent))))
                .toList();
    }

    /** The same consent with the same time and source gets the same key. Keys are stored, so never change this text. */
    private static String idempotencyKeyOf(CollectedConsent consent) {
        ConsentEvent event = consent.event();
        String text = "Word[answer=%s, voice=%s, channel=%s, type=%s, sender=null, at=%s]%s"
                .formatted(
                        event.answer(),
                        event.via(),
                        event.channel(),
                        event.category() == null ? event.type() : "category:" + event.category(),
                        event.at(),
                        consent.source());
        return DigestUtils.sha256Hex(text).substring(0, 32);
    }

    /** A user's history includes that of the addresses in the profile. */
    public Page<View> history(Tenant tenant, Contact person, Page.Request page) {
        return database.using(Pool.INTAKE, () -> {
            Contact contact = profiles.complete(tenant.name(), person);
            var about = new HashMap<IdentityHash, String>();
            BiConsumer<String, String> include = (name, hash) -> about.put(new IdentityHash(tenant.name(), hash), name);
            Optional.ofNullable(contact.userId()).ifPresent(id -> include.accept("user_id", hasher.ofUser(id)));
            contact.addressOn(Channel.SMS)
                    .ifPresent(phone -> hasher.ofSpellings(phone).forEach(hash -> include.accept("phone", hash)));
            contact.addressOn(Channel.EMAIL).ifPresent(email -> include.accept("email", hasher.ofAddress(email)));
            return page.pageOf(store.history(about.keySet(), page.after(), page.rowsToRead()), ConsentStore.Entry::id)
                    .map(entry -> viewOf(
                            entry, requireNonNull(about.get(entry.change().identity()))));
        });
    }

    private static View viewOf(ConsentStore.Entry entry, String about) {
        ConsentEvent event = entry.change().event();
        return new View(
                entry.id(),
                about,
                EnumNames.of(event.answer()),
                event.channel(),
                event.category(),
                event.type(),
                event.sender(),
                event.via().apiName(),
                entry.change().source(),
                event.at(),
                entry.recordedAt());
    }
}

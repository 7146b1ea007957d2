package dev.barid.recipient.consent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.SendingRules;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Problem;
import dev.barid.policy.Permission;
import dev.barid.policy.Word;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What the holder of a link can see and change on the link's channel: each type, all marketing, and everything. */
@Component
public class Subscriptions {
    /**
     * @param needsStart because of a STOP, which only a START to the same sender ends
     * @param essential exempt from opt-outs
     */
    public record Choice(String type, String title, boolean subscribed, boolean needsStart, boolean essential) {}

    /**
     * @param stopped a no stands against the whole group
     * @param exceptions the titles of what is sent all the same
     * @param canAllow the no was said on this page, and so can be taken back here
     */
    public record Group(boolean stopped, List<String> exceptions, boolean canAllow) {
        public boolean canStop() {
            return !stopped || !exceptions.isEmpty();
        }
    }

    /** The type of the message that held the link comes first in its list. */
    public record View(
            String brand, List<Choice> marketingTypes, List<Choice> serviceTypes, Group marketing, Group everything) {}

    private final ConsentStore store;
    private final Persons persons;
    private final StandingConsent standing;
    private final Catalog catalog;
    private final Database database;
    private final Clock clock;

    Subscriptions(
            ConsentStore store,
            Persons persons,
            StandingConsent standing,
            Catalog catalog,
            Database database,
            Clock clock) {
        this.store = store;
        this.persons = persons;
        this.standing = standing;
        this.catalog = catalog;
        this.database = database;
        this.clock = clock;
    }

    public View of(Link link) {
        Person person = database.using(Pool.RECIPIENTS, () -> persons.of(link));
        Map<Boolean, List<Choice>> byMarketing = shownFor(link).stream()
                .collect(partitioningBy(
                        type -> type.rules().isIn(SendingRules.MARKETING),
                        mapping(type -> choice(link, type, person), toList())));
        return new View(
                catalog.tenant(link.tenant())
                        .map(tenant -> tenant.vars().get("brand"))
                        .orElse(link.tenant()),
                requireNonNull(byMarketing.get(true)),
                requireNonNull(byMarketing.get(false)),
                group(link, SendingRules.MARKETING, person),
                group(link, null, person));
    }

    /** @param type the link's own, or one that {@link #of} shows */
    public void chooseType(Link link, String type, boolean subscribed) {
        if (!type.equals(link.type())
                && shownFor(link).stream().noneMatch(shown -> shown.name().equals(type))) {
            throw Problem.notFound("type");
        }
        record(link, subscribed ? Word.Answer.YES : Word.Answer.NO, new Topic(link.channel(), null, type));
    }

    /** @param category null for everything */
    public void stop(Link link, @Nullable String category) {
        record(link, Word.Answer.NO, new Topic(link.channel(), category, null));
    }

    /** It only takes the no back, as allowing a group is no agreement to a type that needs one of its own. */
    public void allow(Link link, @Nullable String category) {
        record(link, Word.Answer.WITHDRAWN, new Topic(link.channel(), category, null));
    }

    private void record(Link link, Word.Answer answer, Topic topic) {
        Word word = topic.word(answer, Word.Voice.RECIPIENT, clock.instant());
        database.runInTransaction(Pool.RECIPIENTS, () -> {
            var histories = new Histories(store, link.person());
            boolean saidBefore = histories.of(link.person()).endsWith(word)
                    && link.person().stream()
                            .allMatch(subject -> histories.of(List.of(subject)).endsWith(word));
            if (!saidBefore) {
                store.record(link.person().stream()
                        .map(subject -> new Statement(subject, word, "link", null))
                        .toList());
            }
        });
    }

    /** The link's own type, and then those with a title: the others' names are the tenant's own business. */
    private List<NotificationType> shownFor(Link link) {
        return Stream.concat(
                        catalog.type(link.type()).stream(),
                        standing.typesOn(link.tenant(), link.channel()).stream()
                                .filter(type ->
                                        type.title() != null && !type.name().equals(link.type())))
                .toList();
    }

    private Choice choice(Link link, NotificationType type, Person person) {
        Permission permission = standing.permissionOf(person, link.tenant(), link.channel(), type.rules());
        boolean subscribed = permission.allows(type.rules());
        return new Choice(
                type.name(),
                titleOf(link, type),
                subscribed,
                !subscribed && permission.refusals().stream().anyMatch(no -> no.voice() == Word.Voice.KEYWORD),
                !type.rules().heedsOptOuts());
    }

    private Group group(Link link, @Nullable String category, Person person) {
        var topic = new Topic(link.channel(), category, null);
        // A no to one sender stops all marketing, but leaves the service messages of other senders.
        List<Word> refusals = person.histories().stream()
                .flatMap(history -> history.refusalsNaming(link.channel(), category, null).stream())
                .filter(no -> no.sender() == null || category != null)
                .toList();
        if (refusals.isEmpty()) {
            return new Group(false, List.of(), false);
        }
        return new Group(
                true,
                standing.sentTo(person, link.tenant(), link.channel()).stream()
                        .filter(type -> category == null || type.rules().isIn(category))
                        .map(type -> titleOf(link, type))
                        .distinct()
                        .toList(),
                refusals.stream()
                        .allMatch(no -> no.voice() == Word.Voice.RECIPIENT
                                && no.sender() == null
                                && Topic.of(no).equals(topic)));
    }

    private static String titleOf(Link link, NotificationType type) {
        return requireNonNullElse(
                type.title(), type.name().equals(link.type()) ? "Messages like this one" : "Others that you asked for");
    }
}

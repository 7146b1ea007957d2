package dev.barid.recipient.consent;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Problem;
import dev.barid.policy.ConsentHistory;
import dev.barid.policy.Word;
import java.time.Clock;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What the holder of a link can see and change: each type on the link's channel, and all of them at once. */
@Component
public class Subscriptions {
    /** @param stoppedAtProvider by a STOP, which only a START to the same sender ends */
    public record Choice(String type, String title, boolean subscribed, boolean stoppedAtProvider) {}

    /** @param types first that of the message which held the link */
    public record View(String brand, List<Choice> types, boolean allStopped) {}

    private final ConsentStore store;
    private final Catalog catalog;
    private final Database database;
    private final Clock clock;

    Subscriptions(ConsentStore store, Catalog catalog, Database database, Clock clock) {
        this.store = store;
        this.catalog = catalog;
        this.database = database;
        this.clock = clock;
    }

    public View of(Link link) {
        ConsentHistory history = database.using(Pool.RECIPIENTS, () -> Histories.ofOne(store, link.person()));
        return new View(
                catalog.tenant(link.tenant())
                        .map(tenant -> tenant.vars().get("brand"))
                        .orElse(link.tenant()),
                Stream.concat(Stream.of(link.type()), othersOf(link).stream())
                        .map(type -> choice(link, type, history))
                        .toList(),
                history.refusalsNaming(link.channel(), null, null).stream()
                        .anyMatch(no -> no.voice() == Word.Voice.RECIPIENT && no.sender() == null));
    }

    /** @param type one that {@link #of} shows, or null for all */
    public void choose(Link link, @Nullable String type, boolean subscribed) {
        if (type != null && !type.equals(link.type()) && !othersOf(link).contains(type)) {
            throw Problem.notFound("type");
        }
        // "All" is no agreement to what needs one of its own.
        Word.Answer answer = subscribed ? (type == null ? Word.Answer.WITHDRAWN : Word.Answer.YES) : Word.Answer.NO;
        Word word = new Topic(link.channel(), null, type).word(answer, Word.Voice.RECIPIENT, clock.instant());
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

    /** Only types with a title: the others' names are the tenant's own business. */
    private List<String> othersOf(Link link) {
        return catalog.types().values().stream()
                .filter(type -> type.title() != null && !type.name().equals(link.type()))
                .filter(type -> type.rules().heedsOptOuts()
                        && type.rules().allChannels().contains(link.channel()))
                .map(NotificationType::name)
                .filter(name -> catalog.tenant(link.tenant())
                        .filter(tenant -> tenant.maySend(name))
                        .isPresent())
                .toList();
    }

    private Choice choice(Link link, String name, ConsentHistory history) {
        Optional<NotificationType> type = catalog.type(name);
        List<Word> refusals = type.map(known -> history.refusalsOf(link.channel(), known.rules()))
                .orElseGet(() -> history.refusalsNaming(link.channel(), null, name));
        boolean lacksYes = type.filter(
                        known -> known.rules().optIn() && !history.hasYesTo(link.channel(), known.rules()))
                .isPresent();
        return new Choice(
                name,
                type.map(NotificationType::title).orElse("Messages like this one"),
                refusals.isEmpty() && !lacksYes,
                refusals.stream().anyMatch(no -> no.sender() != null));
    }
}

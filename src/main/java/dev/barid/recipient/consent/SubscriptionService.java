package dev.barid.recipient.consent;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.partitioningBy;
import static java.util.stream.Collectors.toList;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.SendingRules;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Problem;
import dev.barid.policy.ConsentEvent;
import dev.barid.policy.ConsentStatus;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** What the holder of a link can see and change on the link's channel: each type, all marketing, and everything. */
@Component
public class SubscriptionService {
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
    private final RecipientContextLoader recipients;
    private final EffectiveConsent standing;
    private final Catalog catalog;
    private final Database database;
    private final Clock clock;

    SubscriptionService(
            ConsentStore store,
            RecipientContextLoader recipients,
            EffectiveConsent standing,
            Catalog catalog,
            Database database,
            Clock clock) {
        this.store = store;
        this.recipients = recipients;
        this.standing = standing;
        this.catalog = catalog;
        this.database = database;
        this.clock = clock;
    }

    public View of(UnsubscribeLink link) {
        RecipientContext recipient = database.using(Pool.RECIPIENTS, () -> recipients.load(link));
        Map<Boolean, List<Choice>> byMarketing = shownFor(link).stream()
                .collect(partitioningBy(
                        type -> type.rules().isInCategory(SendingRules.MARKETING),
                        mapping(type -> choice(link, type, recipient), toList())));
        return new View(
                catalog.tenant(link.tenant())
                        .map(tenant -> tenant.vars().get("brand"))
                        .orElse(link.tenant()),
                requireNonNull(byMarketing.get(true)),
                requireNonNull(byMarketing.get(false)),
                group(link, SendingRules.MARKETING, recipient),
                group(link, null, recipient));
    }

    /** @param type the link's own, or one that {@link #of} shows */
    public void chooseType(UnsubscribeLink link, String type, boolean subscribed) {
        if (!type.equals(link.type())
                && shownFor(link).stream().noneMatch(shown -> shown.name().equals(type))) {
            throw Problem.notFound("type");
        }
        record(
                link,
                subscribed ? ConsentEvent.Answer.YES : ConsentEvent.Answer.NO,
                new ConsentScope(link.channel(), null, type));
    }

    /** @param category null for everything */
    public void stop(UnsubscribeLink link, @Nullable String category) {
        record(link, ConsentEvent.Answer.NO, new ConsentScope(link.channel(), category, null));
    }

    /** It only takes the no back, as allowing a group is no agreement to a type that needs one of its own. */
    public void allow(UnsubscribeLink link, @Nullable String category) {
        record(link, ConsentEvent.Answer.WITHDRAWN, new ConsentScope(link.channel(), category, null));
    }

    private void record(UnsubscribeLink link, ConsentEvent.Answer answer, ConsentScope scope) {
        ConsentEvent event = scope.event(answer, ConsentEvent.Via.RECIPIENT, clock.instant());
        database.runInTransaction(Pool.RECIPIENTS, () -> {
            var histories = new ConsentHistories(store, link.identities());
            boolean saidBefore = histories.of(link.identities()).alreadyRecords(event)
                    && link.identities().stream()
                            .allMatch(hash -> histories.of(List.of(hash)).alreadyRecords(event));
            if (!saidBefore) {
                store.record(link.identities().stream()
                        .map(hash -> new ConsentChange(hash, event, "link", null))
                        .toList());
            }
        });
    }

    /** The link's own type, and then those with a title: the others' names are the tenant's own business. */
    private List<NotificationType> shownFor(UnsubscribeLink link) {
        return Stream.concat(
                        catalog.type(link.type()).stream(),
                        standing.optionalTypesOn(link.tenant(), link.channel()).stream()
                                .filter(type ->
                                        type.title() != null && !type.name().equals(link.type())))
                .toList();
    }

    private Choice choice(UnsubscribeLink link, NotificationType type, RecipientContext recipient) {
        ConsentStatus consent = standing.statusOf(recipient, link.tenant(), link.channel(), type.rules());
        boolean subscribed = consent.allows(type.rules());
        return new Choice(
                type.name(),
                titleOf(link, type),
                subscribed,
                !subscribed && consent.optOuts().stream().anyMatch(optOut -> optOut.via() == ConsentEvent.Via.KEYWORD),
                !type.rules().respectsOptOuts());
    }

    private Group group(UnsubscribeLink link, @Nullable String category, RecipientContext recipient) {
        var scope = new ConsentScope(link.channel(), category, null);
        // A no to one sender stops all marketing, but leaves the service messages of other senders.
        List<ConsentEvent> refusals = recipient.histories().stream()
                .flatMap(history -> history.optOutsCovering(link.channel(), category, null).stream())
                .filter(optOut -> optOut.sender() == null || category != null)
                .toList();
        if (refusals.isEmpty()) {
            return new Group(false, List.of(), false);
        }
        return new Group(
                true,
                standing.allowedTypes(recipient, link.tenant(), link.channel()).stream()
                        .filter(type -> category == null || type.rules().isInCategory(category))
                        .map(type -> titleOf(link, type))
                        .distinct()
                        .toList(),
                refusals.stream()
                        .allMatch(optOut -> optOut.via() == ConsentEvent.Via.RECIPIENT
                                && optOut.sender() == null
                                && ConsentScope.of(optOut).equals(scope)));
    }

    private static String titleOf(UnsubscribeLink link, NotificationType type) {
        return requireNonNullElse(
                type.title(), type.name().equals(link.type()) ? "Messages like this one" : "Others that you asked for");
    }
}

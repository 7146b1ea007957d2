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
import dev.barid.policy.ConsentEvent.Answer;
import dev.barid.policy.ConsentEvent.Via;
import dev.barid.policy.ConsentStatus;
import java.time.Clock;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Backs the unsubscribe page: on the link's channel, a recipient can stop one type, all marketing, or everything. */
@Component
public class SubscriptionService {
    /**
     * @param needsStart the recipient texted STOP, which only a START to the same sender undoes
     * @param essential the type is exempt from opt-outs
     */
    public record Choice(String type, String title, boolean subscribed, boolean needsStart, boolean essential) {}

    /**
     * @param stopped an opt-out covers the whole group
     * @param exceptions the titles of the group's types that are still sent
     * @param canAllow the opt-out was made on this page, and so can be withdrawn here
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
    private final EffectiveConsent effective;
    private final Catalog catalog;
    private final Database database;
    private final Clock clock;

    SubscriptionService(
            ConsentStore store,
            RecipientContextLoader recipients,
            EffectiveConsent effective,
            Catalog catalog,
            Database database,
            Clock clock) {
        this.store = store;
        this.recipients = recipients;
        this.effective = effective;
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

    /** @param type the link's own type, or one that {@link #of} lists */
    public void chooseType(UnsubscribeLink link, String type, boolean subscribed) {
        if (!type.equals(link.type())
                && shownFor(link).stream().noneMatch(shown -> shown.name().equals(type))) {
            throw Problem.notFound("type");
        }
        record(link, subscribed ? Answer.YES : Answer.NO, new ConsentScope(link.channel(), null, type));
    }

    /** @param category null for everything */
    public void stop(UnsubscribeLink link, @Nullable String category) {
        record(link, Answer.NO, new ConsentScope(link.channel(), category, null));
    }

    /** Withdraws the opt-out. Allowing a group is not an opt-in to the types that need one. */
    public void allow(UnsubscribeLink link, @Nullable String category) {
        record(link, Answer.WITHDRAWN, new ConsentScope(link.channel(), category, null));
    }

    private void record(UnsubscribeLink link, Answer answer, ConsentScope scope) {
        ConsentEvent event = scope.event(answer, Via.RECIPIENT, clock.instant());
        database.runInTransaction(Pool.RECIPIENTS, () -> {
            var histories = store.historiesOf(link.identities());
            boolean alreadyRecorded = histories.of(link.identities()).alreadyRecords(event)
                    && link.identities().stream()
                            .allMatch(hash -> histories.of(List.of(hash)).alreadyRecords(event));
            if (!alreadyRecorded) {
                store.record(link.identities().stream()
                        .map(hash -> new ConsentChange(hash, event, "link", null))
                        .toList());
            }
        });
    }

    /** The link's own type, and then the types with a title. The names of other types are internal to the tenant. */
    private List<NotificationType> shownFor(UnsubscribeLink link) {
        return Stream.concat(
                        catalog.type(link.type()).stream(),
                        effective.optionalTypesOn(link.tenant(), link.channel()).stream()
                                .filter(type ->
                                        type.title() != null && !type.name().equals(link.type())))
                .toList();
    }

    private Choice choice(UnsubscribeLink link, NotificationType type, RecipientContext recipient) {
        ConsentStatus consent = effective.statusOf(recipient, link.tenant(), link.channel(), type.rules());
        boolean subscribed = consent.allows(type.rules());
        return new Choice(
                type.name(),
                titleOf(link, type),
                subscribed,
                !subscribed && consent.optOuts().stream().anyMatch(optOut -> optOut.via() == Via.KEYWORD),
                !type.rules().respectsOptOuts());
    }

    private Group group(UnsubscribeLink link, @Nullable String category, RecipientContext recipient) {
        var scope = new ConsentScope(link.channel(), category, null);
        // An opt-out from one sender stops all marketing, but not the service messages of other senders.
        List<ConsentEvent> optOuts = recipient.histories().stream()
                .flatMap(history -> history.optOutsCovering(link.channel(), category, null).stream())
                .filter(optOut -> optOut.sender() == null || category != null)
                .toList();
        if (optOuts.isEmpty()) {
            return new Group(false, List.of(), false);
        }
        return new Group(
                true,
                effective.allowedTypes(recipient, link.tenant(), link.channel()).stream()
                        .filter(type -> category == null || type.rules().isInCategory(category))
                        .map(type -> titleOf(link, type))
                        .distinct()
                        .toList(),
                optOuts.stream()
                        .allMatch(optOut -> optOut.via() == Via.RECIPIENT
                                && optOut.sender() == null
                                && ConsentScope.of(optOut).equals(scope)));
    }

    private static String titleOf(UnsubscribeLink link, NotificationType type) {
        return requireNonNullElse(
                type.title(), type.name().equals(link.type()) ? "Messages like this one" : "Others that you asked for");
    }
}

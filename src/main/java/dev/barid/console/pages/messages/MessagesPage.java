package dev.barid.console.pages.messages;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.pages.search.DeliveryRow;
import dev.barid.console.pages.search.DeliveryRowReader;
import dev.barid.console.view.ReasonTexts;
import dev.barid.console.view.SelectOption;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.StatusReason;
import dev.barid.delivery.feed.DeliveryFeedStore;
import dev.barid.delivery.feed.DeliveryFilter;
import dev.barid.infra.Ids;
import dev.barid.infra.input.Page;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;
import org.springframework.web.util.UriComponentsBuilder;

/** All tenants' messages, newest first. Counts of messages on the other pages link here. */
@Component
class MessagesPage implements ConsolePage {
    private static final int SHOWN = 50;

    private record Choice(String label, String name, List<SelectOption> options) {}

    /** @param searchedBackTo set if the page is short although older messages have not been looked at */
    private record Model(
            FeedForm form,
            List<Choice> choices,
            @Nullable String reason,
            List<DeliveryRow> deliveries,
            @Nullable String older,
            @Nullable Instant searchedBackTo,
            @Nullable String atAnyTime,
            boolean filtered) {}

    private final DeliveryFeedStore feed;
    private final DeliveryRowReader rows;
    private final Catalog catalog;
    private final Accounts accounts;
    private final Clock clock;

    MessagesPage(DeliveryFeedStore feed, DeliveryRowReader rows, Catalog catalog, Accounts accounts, Clock clock) {
        this.feed = feed;
        this.rows = rows;
        this.catalog = catalog;
        this.accounts = accounts;
        this.clock = clock;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/messages", this::show);
    }

    private ServerResponse show(ConsoleRequest request) {
        FeedForm form = request.read(query -> FeedForm.read(query, clock.instant()), FeedForm.FIELDS);
        Instant until = form.until();
        UUID before = until == null || request.field("before").isPresent() ? request.before() : Ids.lowerBound(until);
        Page<Delivery> page = before.equals(Ids.MIN)
                ? Page.single(List.of())
                : feed.newest(form.filter(), new Page.Request(before, SHOWN));
        UUID next = page.nextCursor();
        StatusReason reason = form.filter().reason();
        var model = new Model(
                form,
                choices(form),
                reason == null ? null : ReasonTexts.of(reason),
                rows.withIds(page.data().stream().map(Delivery::id).toList()),
                next == null
                        ? null
                        : sameFilters(request).queryParam("before", next).toUriString(),
                next == null || page.data().size() == SHOWN ? null : Ids.timeOf(next),
                form.since().isEmpty()
                        ? null
                        : sameFilters(request)
                                .replaceQueryParam("since")
                                .replaceQueryParam("until")
                                .toUriString(),
                !request.fields(FeedForm.FIELDS).isEmpty());
        return request.page(Tab.MESSAGES, "Messages", "messages", model);
    }

    private List<Choice> choices(FeedForm form) {
        DeliveryFilter filter = form.filter();
        Stream<String> providers = Stream.of(Channel.values())
                .flatMap(channel -> accounts.of(channel).stream())
                .map(Account::name);
        return List.of(
                new Choice("State", "state", form.states()),
                new Choice("Type", "type", options(catalog.types().keySet().stream(), filter.type())),
                new Choice("Channel", "channel", SelectOption.among(Stream.of(Channel.values()), filter.channel())),
                new Choice(
                        "Class", "class", SelectOption.among(TrafficClass.OF_MESSAGES.stream(), filter.trafficClass())),
                new Choice("Provider", "provider", options(providers, filter.provider())),
                new Choice("Tenant", "tenant", options(catalog.tenants().keySet().stream(), filter.tenant())),
                new Choice("Period", "since", form.periods()));
    }

    /** A link may name what has since been removed from the configuration. */
    private static List<SelectOption> options(Stream<String> known, @Nullable String chosen) {
        return SelectOption.among(
                Stream.concat(known, Stream.ofNullable(chosen)).distinct().sorted(), chosen);
    }

    private static UriComponentsBuilder sameFilters(ConsoleRequest request) {
        UriComponentsBuilder link = UriComponentsBuilder.fromPath("/console/messages");
        Stream.of(FeedForm.FIELDS).forEach(name -> link.queryParamIfPresent(name, request.field(name)));
        return link;
    }
}

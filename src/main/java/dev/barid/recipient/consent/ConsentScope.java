package dev.barid.recipient.consent;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.policy.ConsentEvent;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an opt-in or opt-out applies to: a channel, and a category or a type. A null means all. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record ConsentScope(
        @JsonProperty("channel") @Nullable Channel channel,
        @JsonProperty("category") @Nullable String category,
        @JsonProperty("notification_type") @Nullable String notificationType) {
    public static final ConsentScope EVERYTHING = new ConsentScope(null, null, null);

    /** Refuses an unknown type or category, because an opt-out from a misspelt name would stop nothing. */
    public static ConsentScope read(Field fields, Tenant tenant, Catalog catalog) {
        Channel channel = fields.at("channel").orNull(Parsers.oneOf(Channel.class));
        String type = fields.at("notification_type")
                .orNull(name -> catalog.typeSentBy(tenant, name)
                        .map(NotificationType::name)
                        .orElseThrow(() -> new BadValue("is not a type that this tenant sends")));
        Field categoryField = fields.at("category");
        String category = categoryField.orNull(
                name -> Parsers.oneOf(categoriesOf(tenant, catalog)).apply(name.toLowerCase(Locale.ROOT)));
        categoryField.rejectIf(category != null && type != null, "cannot be given together with notification_type");
        return new ConsentScope(channel, category, type);
    }

    private static List<String> categoriesOf(Tenant tenant, Catalog catalog) {
        Stream<String> ofTypes = catalog.typesSentBy(tenant)
                .flatMap(type -> Stream.ofNullable(type.rules().category()));
        return Stream.concat(Stream.of(SendingRules.MARKETING), ofTypes)
                .distinct()
                .toList();
    }

    public static ConsentScope of(ConsentEvent event) {
        return new ConsentScope(event.channel(), event.category(), event.type());
    }

    public ConsentEvent event(ConsentEvent.Answer answer, ConsentEvent.Via via, Instant at) {
        return new ConsentEvent(answer, via, channel, category, notificationType, null, at);
    }
}

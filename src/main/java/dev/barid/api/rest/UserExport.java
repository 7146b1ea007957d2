package dev.barid.api.rest;

import dev.barid.audience.TopicService;
import dev.barid.catalog.Tenant;
import dev.barid.channel.inbox.Inboxes;
import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.infra.input.NamePage;
import dev.barid.infra.input.Page;
import dev.barid.notification.status.DeliveryFeed;
import dev.barid.recipient.Contact;
import dev.barid.recipient.UserKey;
import dev.barid.recipient.consent.ConsentService;
import dev.barid.recipient.user.UserService;
import dev.barid.shipment.view.ShipmentSearch;
import java.io.OutputStream;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.stereotype.Component;
import tools.jackson.core.JsonGenerator;

/** Writes all that the hub holds under a user's id, a page at a time, so that a long history takes no more memory. */
@Component
class UserExport {
    private static final int PAGE = 200;

    private final UserService users;
    private final ConsentService consents;
    private final DeliveryFeed deliveries;
    private final Inboxes inboxes;
    private final ShipmentSearch shipments;
    private final TopicService topics;

    UserExport(
            UserService users,
            ConsentService consents,
            DeliveryFeed deliveries,
            Inboxes inboxes,
            ShipmentSearch shipments,
            TopicService topics) {
        this.users = users;
        this.consents = consents;
        this.deliveries = deliveries;
        this.inboxes = inboxes;
        this.shipments = shipments;
        this.topics = topics;
    }

    /** After a failure the document is left open, so that no reader can take a part for the whole. */
    void write(Tenant tenant, UserKey user, OutputStream stream) {
        UserService.View profile = users.find(user).orElse(null);
        JsonGenerator out = Json.MAPPER.createGenerator(stream);
        out.writeStartObject().writeStringProperty("user_id", user.userId()).writePOJOProperty("profile", profile);
        writePages(out, "consents", page -> consents.history(tenant, Contact.ofUser(user.userId()), page));
        out.writeArrayPropertyStart("deliveries");
        deliveries.forEachOf(user, out::writePOJO);
        out.writeEndArray();
        writeInbox(out, user);
        writePages(out, "shipments", page -> shipments.ofUser(user, page));
        writeTopics(out, user);
        out.writeEndObject().close();
    }

    private static void writePages(JsonGenerator out, String name, Function<Page.Request, Page<?>> pages) {
        out.writeArrayPropertyStart(name);
        for (UUID cursor = Ids.MIN; cursor != null; ) {
            Page<?> page = pages.apply(new Page.Request(cursor, PAGE));
            page.data().forEach(out::writePOJO);
            cursor = page.nextCursor();
        }
        out.writeEndArray();
    }

    private void writeInbox(JsonGenerator out, UserKey user) {
        out.writeArrayPropertyStart("inbox");
        for (boolean archived : new boolean[] {false, true}) {
            for (String cursor = Long.toString(Long.MAX_VALUE); cursor != null; ) {
                Inboxes.Listing page = inboxes.list(user, archived, Long.parseLong(cursor), PAGE);
                page.data().forEach(out::writePOJO);
                cursor = page.nextCursor();
            }
        }
        out.writeEndArray();
    }

    private void writeTopics(JsonGenerator out, UserKey user) {
        out.writeArrayPropertyStart("topics");
        for (String after = ""; after != null; ) {
            NamePage<TopicService.Subscription> page = topics.topicsOf(user, new NamePage.Request(after, PAGE));
            page.data().forEach(out::writePOJO);
            after = page.nextCursor() == null ? null : page.data().get(PAGE - 1).topic();
        }
        out.writeEndArray();
    }
}

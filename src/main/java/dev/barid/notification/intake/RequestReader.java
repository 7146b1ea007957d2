package dev.barid.notification.intake;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Edition;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Params;
import dev.barid.catalog.RenderFailure;
import dev.barid.catalog.Tenant;
import dev.barid.notification.Addressee;
import dev.barid.platform.input.BadValue;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import dev.barid.recipient.Contact;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Checks a request against its type, as far as rendering it for every recipient. */
final class RequestReader {
    static final int MAX_RECIPIENTS = 1_000;

    private static final List<String> URGENCY_KEYS = List.of("priority", "class", "traffic_class");

    private final Tenant tenant;
    private final NotificationType type;
    private final Instant now;

    RequestReader(Tenant tenant, NotificationType type, Instant now) {
        this.tenant = tenant;
        this.type = type;
        this.now = now;
    }

    /** @throws Problem naming every field at fault */
    NotificationRequest read(JsonNode body) {
        NotificationRequest request = Problem.unlessValid(body, this::fields);
        List<Fault> faults = trialRender(request);
        if (!faults.isEmpty()) {
            throw Problem.invalid(faults);
        }
        return request;
    }

    private NotificationRequest fields(Field body) {
        body.at("notification_type").required();
        for (String key : URGENCY_KEYS) {
            if (body.node().has(key)) {
                body.at(key).fault("cannot be set: urgency comes from the notification type");
            }
        }
        int version = body.at("template_version").or(type.versions().lastKey(), this::version);
        Field shared = body.at("template_params");
        Params params = type.defaults().and(type.readParams(shared));
        return new NotificationRequest(
                body.at("request_id").optional(Values::callersId).orElse(null),
                version,
                new Edition(type.rules(), requireNonNull(type.versions().get(version)), tenant.vars()),
                body.at("expire_at").or(now.plus(type.ttl()), this::expiry),
                params,
                addressees(body.at("recipients").required(), shared, params));
    }

    private int version(String text) {
        return Integer.parseInt(Values.oneOf(
                        type.versions().keySet().stream().map(String::valueOf).toList())
                .apply(text));
    }

    private Instant expiry(String text) {
        Instant expiry = Values.instant(text);
        if (!expiry.isAfter(now)) {
            throw new BadValue("is in the past");
        }
        if (expiry.isAfter(now.plus(NotificationType.MAX_TTL))) {
            throw new BadValue("is more than " + NotificationType.MAX_TTL.toDays() + " days away");
        }
        return expiry;
    }

    private List<Addressee> addressees(Field recipients, Field sharedField, Params shared) {
        if (recipients.node().isArray()
                && (recipients.node().isEmpty() || recipients.node().size() > MAX_RECIPIENTS)) {
            recipients.fault("must hold from 1 to " + MAX_RECIPIENTS + " recipients");
            return List.of();
        }
        List<Field> items = recipients.items();
        List<Addressee> addressees = items.stream().map(this::addressee).toList();
        for (String param : type.missingFrom(shared)) {
            List<Field> lacking = IntStream.range(0, items.size())
                    .filter(index -> !addressees.get(index).params().values().containsKey(param))
                    .mapToObj(items::get)
                    .toList();
            if (lacking.size() == items.size()) {
                sharedField.at(param).required();
            } else {
                lacking.forEach(item -> item.fault("needs params." + param + ", as template_params does not have it"));
            }
        }
        return addressees;
    }

    private Addressee addressee(Field recipient) {
        if (!recipient.node().isObject()) {
            return new Addressee(Contact.ofUser(recipient.required().or("", Values::callersId)), Params.NONE);
        }
        var addressee = new Addressee(Contact.read(recipient, tenant), type.readParams(recipient.at("params")));
        recipient.refuseUnknownKeys();
        if (Stream.of("user_id", "phone", "email")
                .map(recipient::at)
                .allMatch(key -> !key.present() || key.node().asString("?").isBlank())) {
            recipient.fault("needs a user_id, a phone or an email");
        }
        return addressee;
    }

    /** Every channel is tried whatever addresses are given, so a request is valid or not for reasons of its own. */
    private List<Fault> trialRender(NotificationRequest request) {
        record Variant(@Nullable String locale, Params params) {}
        var faults = new ArrayList<Fault>();
        var tried = new HashSet<Variant>();
        List<Channel> channels = type.rules().allChannels();
        for (int index = 0; index < request.addressees().size(); index++) {
            Addressee addressee = request.addressees().get(index);
            if (tried.add(new Variant(addressee.contact().locale(), addressee.params()))) {
                try {
                    Params params = request.params().and(addressee.params());
                    channels.forEach(channel -> request.edition()
                            .render(channel, addressee.contact().locale(), params));
                } catch (RenderFailure e) {
                    faults.add(new Fault(blame(e, addressee, index), e.reason()));
                }
            }
        }
        return faults;
    }

    private static String blame(RenderFailure failure, Addressee addressee, int index) {
        Map<String, Object> own = addressee.params().values();
        String ownPath = "recipients[" + index + "].params";
        return failure.param()
                .map(param -> (own.containsKey(param) ? ownPath : "template_params") + "." + param)
                .orElse(own.isEmpty() ? "template_params" : ownPath);
    }
}

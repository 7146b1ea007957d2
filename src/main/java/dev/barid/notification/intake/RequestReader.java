package dev.barid.notification.intake;

import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.ParamSpec;
import dev.barid.catalog.Params;
import dev.barid.catalog.RenderFailure;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.notification.Member;
import dev.barid.notification.ScheduleReader;
import dev.barid.notification.Trials;
import dev.barid.notification.audience.Audience;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import dev.barid.recipient.Contact;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Checks a request against its type, as far as rendering it for every recipient that it names. */
record RequestReader(
        Tenant tenant, NotificationType type, Instant now, Trials trials, Function<UUID, Audience> audiences) {
    private static final int MAX_RECIPIENTS = 1_000;
    private static final List<String> URGENCY_KEYS = List.of("priority", "class", "traffic_class");

    /** @throws Problem unless the caller may send it */
    static NotificationType typeOf(Catalog catalog, Caller caller, JsonNode body) {
        String name = body.path("notification_type").asString("");
        NotificationType type = catalog.type(name)
                .orElseThrow(() -> Problem.invalid(List.of(
                        new Fault("notification_type", name.isEmpty() ? "is required" : "is not in the catalog"))));
        if (!caller.tenant().maySend(name)) {
            throw new Problem(Problem.Code.FORBIDDEN, "This tenant may not send " + name + ".");
        }
        caller.requireToSend(type.rules().trafficClass());
        return type;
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
        Params params = type.params().defaults().and(type.params().read(shared));
        Field recipients = body.at("recipients");
        Field audienceId = body.at("audience_id");
        if (audienceId.present() && recipients.present()) {
            audienceId.fault("cannot be given beside recipients");
        }
        return new NotificationRequest(
                body.at("request_id").optional(Values::callersId).orElse(null),
                version,
                type.edition(version, tenant),
                ScheduleReader.read(body, now, type.ttl()),
                params,
                audienceId.present() ? List.of() : members(recipients.required(), shared, params),
                audienceId
                        .optional(Values::id)
                        .map(id -> audience(audienceId, id, shared, params))
                        .orElse(null),
                AttachmentReader.read(body.at("attachments"), type.rules()));
    }

    private int version(String text) {
        return Integer.parseInt(Values.oneOf(
                        type.versions().keySet().stream().map(String::valueOf).toList())
                .apply(text));
    }

    private Audience audience(Field field, UUID id, Field sharedField, Params shared) {
        Audience audience = audiences.apply(id);
        if (audience.size() == 0) {
            field.fault("is empty: none of its rows was accepted");
        } else if (type.rules().trafficClass() == TrafficClass.TRANSACTIONAL && audience.size() > MAX_RECIPIENTS) {
            field.fault("has more than the " + MAX_RECIPIENTS
                    + " recipients that a transactional type may have, as it would delay login codes");
        }
        type.params().missingFrom(shared).stream()
                .filter(param -> !audience.hasColumnFor(param))
                .forEach(param -> sharedField.at(param).fault("is required, as the audience has no such column"));
        return audience;
    }

    private List<Member> members(Field recipients, Field sharedField, Params shared) {
        if (recipients.node().isArray()
                && (recipients.node().isEmpty() || recipients.node().size() > MAX_RECIPIENTS)) {
            recipients.fault("must hold from 1 to " + MAX_RECIPIENTS + " recipients");
            return List.of();
        }
        List<Field> items = recipients.items();
        List<Member> members = IntStream.range(0, items.size())
                .mapToObj(index -> member(index + 1, items.get(index)))
                .toList();
        for (String param : type.params().missingFrom(shared)) {
            List<Field> lacking = members.stream()
                    .filter(member -> !member.columns().values().containsKey(param))
                    .map(member -> items.get(member.row() - 1))
                    .toList();
            if (lacking.size() == items.size()) {
                sharedField.at(param).required();
            } else {
                lacking.forEach(item -> item.fault("needs params." + param + ", as template_params does not have it"));
            }
        }
        return members;
    }

    private Member member(int row, Field recipient) {
        if (!recipient.node().isObject()) {
            return Member.of(row, Contact.ofUser(recipient.required().or("", Values::callersId)), Params.NONE);
        }
        var member =
                Member.of(row, Contact.read(recipient, tenant), type.params().read(recipient.at("params")));
        recipient.refuseUnknownKeys();
        return member;
    }

    private List<Fault> trialRender(NotificationRequest request) {
        var trial = trials.of(tenant.name(), request.edition(), request.params());
        List<Member> members = request.audience() == null ? request.members() : standInFor(request.audience());
        return members.stream()
                .flatMap(member -> trial.failureOf(member.contact().locale(), member.columns()).stream()
                        .map(failure -> new Fault(blame(failure, member), failure.reason())))
                .toList();
    }

    /** Finds what would fail for every row. A row's own faults show in a dry run, and in its delivery. */
    private List<Member> standInFor(Audience audience) {
        var values = new HashMap<String, Object>();
        for (var param : type.params().byName().entrySet()) {
            if (audience.hasColumnFor(param.getKey())) {
                if (param.getValue().kind() == ParamSpec.Kind.LIST) {
                    return List.of();
                }
                values.put(param.getKey(), "x");
            }
        }
        return List.of(Member.of(0, Contact.ofUser(""), new Params(values)));
    }

    private static String blame(RenderFailure failure, Member member) {
        Map<String, Object> own =
                member.row() == 0 ? Map.of() : member.columns().values();
        String ownPath = "recipients[" + (member.row() - 1) + "].params";
        return failure.param()
                .map(param -> (own.containsKey(param) ? ownPath : "template_params") + "." + param)
                .orElse(own.isEmpty() ? "template_params" : ownPath);
    }
}

package dev.barid.notification.intake;

import dev.barid.audience.Audience;
import dev.barid.campaign.ScheduleReader;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.ParamSpec;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.RenderFailure;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.RenderCheckFactory;
import dev.barid.recipient.Contact;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Validates a request against its type, which includes rendering it for every recipient that it lists. */
public record NotificationRequestReader(
        Tenant tenant,
        NotificationType type,
        Instant now,
        RenderCheckFactory renderChecks,
        Function<UUID, Audience> audiences) {
    private static final int MAX_RECIPIENTS = 1_000;
    private static final List<String> URGENCY_KEYS = List.of("priority", "class", "traffic_class");

    /** @throws Problem unless the caller may send it */
    public static NotificationType typeOf(Catalog catalog, Caller caller, JsonNode body) {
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
    public NotificationRequest read(JsonNode body) {
        NotificationRequest request = Problem.readOrThrow(body, this::fields);
        List<Fault> faults = checkRendering(request);
        if (!faults.isEmpty()) {
            throw Problem.invalid(faults);
        }
        return request;
    }

    private NotificationRequest fields(Field body) {
        body.at("notification_type").required();
        for (String key : URGENCY_KEYS) {
            if (body.node().has(key)) {
                body.at(key).reject("cannot be set: urgency comes from the notification type");
            }
        }
        int version = body.at("template_version").orElse(type.versions().lastKey(), this::version);
        Field shared = body.at("template_params");
        Params params = type.params().defaults().overriddenBy(type.params().read(shared));
        Field recipients = body.at("recipients");
        Field audienceId = body.at("audience_id");
        if (audienceId.isPresent() && recipients.isPresent()) {
            audienceId.reject("cannot be given beside recipients");
        }
        return new NotificationRequest(
                body.at("request_id").optional(Parsers::externalId).orElse(null),
                version,
                type.snapshot(version, tenant),
                ScheduleReader.read(body, now, type.ttl()),
                params,
                audienceId.isPresent() ? List.of() : members(recipients.required(), shared, params),
                audienceId
                        .optional(Parsers::id)
                        .map(id -> audience(audienceId, id, shared, params))
                        .orElse(null),
                AttachmentReader.read(body.at("attachments"), type.rules()));
    }

    private int version(String text) {
        return Integer.parseInt(Parsers.oneOf(
                        type.versions().keySet().stream().map(String::valueOf).toList())
                .apply(text));
    }

    private Audience audience(Field field, UUID id, Field sharedField, Params shared) {
        Audience audience = audiences.apply(id);
        if (audience.size() == 0) {
            field.reject("is empty: none of its rows was accepted");
        } else if (type.rules().trafficClass() == TrafficClass.TRANSACTIONAL && audience.size() > MAX_RECIPIENTS) {
            field.reject("has more than the " + MAX_RECIPIENTS
                    + " recipients that a transactional type may have, as it would delay login codes");
        }
        type.params().missingFrom(shared).stream()
                .filter(param -> !audience.hasColumnFor(param))
                .forEach(param -> sharedField.at(param).reject("is required, as the audience has no such column"));
        return audience;
    }

    private List<AudienceMember> members(Field recipients, Field sharedField, Params shared) {
        if (recipients.node().isArray()
                && (recipients.node().isEmpty() || recipients.node().size() > MAX_RECIPIENTS)) {
            recipients.reject("must hold from 1 to " + MAX_RECIPIENTS + " recipients");
            return List.of();
        }
        List<Field> items = recipients.items();
        List<AudienceMember> members = IntStream.range(0, items.size())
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
                lacking.forEach(item -> item.reject("needs params." + param + ", as template_params does not have it"));
            }
        }
        return members;
    }

    private AudienceMember member(int row, Field recipient) {
        if (!recipient.node().isObject()) {
            return AudienceMember.of(
                    row, Contact.ofUser(recipient.required().orElse("", Parsers::externalId)), Params.NONE);
        }
        var member = AudienceMember.of(
                row, Contact.read(recipient, tenant), type.params().read(recipient.at("params")));
        recipient.rejectUnknownKeys();
        return member;
    }

    private List<Fault> checkRendering(NotificationRequest request) {
        var renderCheck = renderChecks.of(tenant.name(), request.snapshot(), request.params());
        List<AudienceMember> members =
                request.audience() == null ? request.members() : sampleMembers(request.audience());
        return members.stream()
                .flatMap(member -> renderCheck.failureOf(member.contact().locale(), member.columns()).stream()
                        .map(failure -> new Fault(faultPath(failure, member), failure.reason())))
                .toList();
    }

    /** A dummy member, to find what would fail for every row. A row's own faults show in a dry run or its delivery. */
    private List<AudienceMember> sampleMembers(Audience audience) {
        var values = new HashMap<String, Object>();
        for (var param : type.params().byName().entrySet()) {
            if (audience.hasColumnFor(param.getKey())) {
                if (param.getValue().kind() == ParamSpec.Kind.LIST) {
                    return List.of();
                }
                values.put(param.getKey(), "x");
            }
        }
        return List.of(AudienceMember.of(0, Contact.ofUser(""), new Params(values)));
    }

    private static String faultPath(RenderFailure failure, AudienceMember member) {
        Map<String, Object> own =
                member.row() == 0 ? Map.of() : member.columns().values();
        String ownPath = "recipients[" + (member.row() - 1) + "].params";
        return failure.param()
                .map(param -> (own.containsKey(param) ? ownPath : "template_params") + "." + param)
                .orElse(own.isEmpty() ? "template_params" : ownPath);
    }
}

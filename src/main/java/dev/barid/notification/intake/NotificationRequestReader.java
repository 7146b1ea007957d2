package dev.barid.notification.intake;

import static java.util.stream.Collectors.toSet;

import dev.barid.audience.Audience;
import dev.barid.audience.TopicService;
import dev.barid.campaign.ScheduleReader;
import dev.barid.campaign.TopicSelection;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.ParamKind;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.RecipientValues;
import dev.barid.catalog.template.RenderFailure;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.RenderCheck;
import dev.barid.notification.model.RenderCheckFactory;
import dev.barid.recipient.Contact;
import dev.barid.recipient.IdentityHasher;
import java.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Validates a request against its type, which includes rendering it for every recipient that it lists. */
@Component
public class NotificationRequestReader {
    private static final int MAX_RECIPIENTS = 1_000;
    /** Each recipient's digest has its own copy of the shared parameters. */
    private static final int MAX_EVENT_LENGTH = 50_000;

    private static final List<String> URGENCY_KEYS = List.of("priority", "class", "traffic_class");

    private final Catalog catalog;
    private final RenderCheckFactory renderChecks;
    private final Clock clock;
    private final IdentityHasher hasher;

    NotificationRequestReader(Catalog catalog, RenderCheckFactory renderChecks, Clock clock, IdentityHasher hasher) {
        this.hasher = hasher;
        this.catalog = catalog;
        this.renderChecks = renderChecks;
        this.clock = clock;
    }

    /** @throws Problem unless the caller may send the type that the body names */
    public NotificationType typeOf(Caller caller, JsonNode body) {
        String name = body.path("notification_type").asString("");
        NotificationType type = catalog.type(name)
                .orElseThrow(() ->
                        Problem.invalid("notification_type", name.isEmpty() ? "is required" : "is not in the catalog"));
        if (!caller.tenant().maySend(name)) {
            throw Problem.forbidden("This tenant may not send " + name + ".");
        }
        caller.requireToSend(type.rules().trafficClass());
        return type;
    }

    /** @throws Problem naming every field at fault */
    public NotificationRequest read(
            Tenant tenant, NotificationType type, JsonNode body, Function<UUID, Audience> audiences) {
        NotificationRequest request = Problem.readOrThrow(body, fields -> fields(tenant, type, fields, audiences));
        List<Fault> faults = checkRendering(request);
        if (!faults.isEmpty()) {
            throw Problem.invalid(faults);
        }
        return request;
    }

    private NotificationRequest fields(
            Tenant tenant, NotificationType type, Field body, Function<UUID, Audience> audiences) {
        body.at("notification_type").required();
        for (String key : URGENCY_KEYS) {
            if (body.node().has(key)) {
                body.at(key).reject("cannot be set: urgency comes from the notification type");
            }
        }
        int version = body.at("template_version").orElse(type.versions().lastKey(), text -> version(type, text));
        Field shared = body.at("template_params");
        Params params = type.params().defaults().overriddenBy(type.params().read(shared));
        Field recipients = body.at("recipients");
        Field audienceId = body.at("audience_id");
        audienceId.rejectIf(audienceId.isPresent() && isGiven(recipients), "cannot be given beside recipients");
        Field topic = body.at("topic");
        topic.rejectIf(
                topic.isPresent() && (isGiven(recipients) || audienceId.isPresent()),
                "cannot be given beside recipients or audience_id");
        List<String> missing = type.params().missingFrom(params);
        Field attachments = body.at("attachments");
        if (type.workflow() != null && type.workflow().digestStep().isPresent()) {
            attachments.rejectIf(!attachments.node().isEmpty(), "cannot be given for a type with a digest");
            shared.rejectIf(
                    RenderCheck.lengthOf(params) > MAX_EVENT_LENGTH,
                    "may hold up to " + MAX_EVENT_LENGTH + " characters for a type with a digest");
        }
        return new NotificationRequest(
                body.at("request_id").orNull(Parsers::externalId),
                body.at("key").orNull(Parsers::externalId),
                body.at("name").orNull(Parsers::externalId),
                version,
                renderChecks.of(tenant.name(), type.snapshot(version, tenant), params),
                ScheduleReader.read(body, clock.instant().truncatedTo(ChronoUnit.MILLIS), type.lifetime()),
                audienceId.isPresent() || topic.isPresent()
                        ? List.of()
                        : members(tenant, type, recipients.required(), shared, missing),
                audienceId
                        .optional(Parsers::id)
                        .map(id -> checked(audiences.apply(id), type, audienceId, shared, missing))
                        .orElse(null),
                selection(topic, body.at("except"), shared, missing),
                AttachmentReader.read(attachments, type.rules()));
    }

    /** Generated clients send an empty list for one that was never set. */
    private static boolean isGiven(Field list) {
        return list.isPresent() && !(list.node().isArray() && list.node().isEmpty());
    }

    /** @param missing the parameters that are not shared, which no subscriber has either */
    private @Nullable TopicSelection selection(Field topic, Field except, Field shared, List<String> missing) {
        if (!topic.isPresent()) {
            except.rejectIf(isGiven(except), "needs a topic");
            return null;
        }
        missing.forEach(param -> shared.at(param).required());
        boolean tooMany = except.node().size() > MAX_RECIPIENTS;
        except.rejectIf(tooMany, "may hold up to " + MAX_RECIPIENTS + " user ids");
        return new TopicSelection(
                topic.text(TopicService.NAME),
                tooMany
                        ? Set.of()
                        : except.list(Parsers::externalId).stream()
                                .map(hasher::ofUser)
                                .collect(toSet()),
                null);
    }

    private static int version(NotificationType type, String text) {
        List<String> known =
                type.versions().keySet().stream().map(String::valueOf).toList();
        return Integer.parseInt(Parsers.oneOf(known).apply(text));
    }

    /** @param missing the parameters that are not shared, so each member must have them */
    private static Audience checked(
            Audience audience, NotificationType type, Field field, Field shared, List<String> missing) {
        if (audience.size() == 0) {
            field.reject("is empty: none of its rows was accepted");
        } else if (type.rules().trafficClass() == TrafficClass.TRANSACTIONAL && audience.size() > MAX_RECIPIENTS) {
            field.reject("has more than the " + MAX_RECIPIENTS
                    + " recipients that a transactional type may have, as it would delay login codes");
        }
        missing.stream()
                .filter(param -> !audience.hasColumnFor(param))
                .forEach(param -> shared.at(param).reject("is required, as the audience has no such column"));
        return audience;
    }

    private static List<AudienceMember> members(
            Tenant tenant, NotificationType type, Field recipients, Field shared, List<String> missing) {
        if (recipients.node().isArray()
                && (recipients.node().isEmpty() || recipients.node().size() > MAX_RECIPIENTS)) {
            recipients.reject("must hold from 1 to " + MAX_RECIPIENTS + " recipients");
            return List.of();
        }
        List<Field> items = recipients.items();
        var members = new ArrayList<AudienceMember>(items.size());
        for (Field item : items) {
            members.add(member(tenant, type, members.size() + 1, item));
        }
        for (String param : missing) {
            List<Field> lacking = members.stream()
                    .filter(member -> !member.columns().values().containsKey(param))
                    .map(member -> items.get(member.row() - 1))
                    .toList();
            if (lacking.size() == items.size()) {
                shared.at(param).required();
            } else {
                lacking.forEach(item -> item.reject("needs params." + param + ", as template_params does not have it"));
            }
        }
        return members;
    }

    private static AudienceMember member(Tenant tenant, NotificationType type, int row, Field recipient) {
        if (!recipient.node().isObject()) {
            return AudienceMember.of(row, Contact.ofUser(recipient.text(Parsers::externalId)), Params.NONE);
        }
        var member = AudienceMember.of(
                row, Contact.readRecipient(recipient, tenant), type.params().read(recipient.at("params")));
        recipient.rejectUnknownKeys();
        return member;
    }

    private static List<Fault> checkRendering(NotificationRequest request) {
        RenderCheck renderCheck = request.renderCheck();
        List<AudienceMember> members = request.audience() != null
                ? sampleMembers(request.audience(), request.snapshot().params())
                : request.topic() != null ? List.of(sampleWith(Params.NONE)) : request.members();
        var faults = new ArrayList<Fault>();
        for (AudienceMember member : members) {
            renderCheck
                    .failureOf(RecipientValues.in(member.contact().locale()), member.columns())
                    .filter(failure -> member.row() != 0
                            || failure.param().filter(member.columns()::isSet).isEmpty())
                    .ifPresent(failure -> faults.add(new Fault(faultPath(failure, member), failure.reason())));
        }
        return faults;
    }

    /**
     * A dummy member, to find what would fail for every row. A failure that blames one of its made-up values, which are
     * no address or link, says nothing. A row's own faults show in a dry run or its delivery.
     */
    private static List<AudienceMember> sampleMembers(Audience audience, ParamSpecs specs) {
        var values = new HashMap<String, Object>();
        for (var param : specs.byName().entrySet()) {
            if (audience.hasColumnFor(param.getKey())) {
                if (param.getValue().kind() == ParamKind.LIST) {
                    return List.of();
                }
                values.put(param.getKey(), param.getValue().kind().sample());
            }
        }
        return List.of(sampleWith(new Params(values)));
    }

    private static AudienceMember sampleWith(Params own) {
        return AudienceMember.of(0, Contact.ofUser(""), own);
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

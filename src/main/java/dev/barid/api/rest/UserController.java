package dev.barid.api.rest;

import dev.barid.api.web.Reply;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.QuietHours;
import dev.barid.catalog.Tenant;
import dev.barid.infra.Json;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Page;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Device;
import dev.barid.recipient.Profile;
import dev.barid.recipient.UserKey;
import dev.barid.recipient.consent.CollectedConsent;
import dev.barid.recipient.consent.ConsentScope;
import dev.barid.recipient.consent.ConsentService;
import dev.barid.recipient.consent.PreferenceService;
import dev.barid.recipient.erasure.ErasureStore;
import dev.barid.recipient.user.UserService;
import dev.barid.retention.erasure.ErasureIntake;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Component;

/** The calls under {@code /v1/users}, {@code /v1/consents} and {@code /v1/erasures}. */
@Component
public class UserController {
    private static final int MAX_OPT_OUTS = 1_000;

    private record HistoryQuery(Contact person, Page.Request page) {}

    private final UserService users;
    private final ErasureIntake erasures;
    private final PreferenceService preferences;
    private final ConsentService consents;
    private final Catalog catalog;
    private final Clock clock;

    UserController(
            UserService users,
            ErasureIntake erasures,
            PreferenceService preferences,
            ConsentService consents,
            Catalog catalog,
            Clock clock) {
        this.users = users;
        this.erasures = erasures;
        this.preferences = preferences;
        this.consents = consents;
        this.catalog = catalog;
        this.clock = clock;
    }

    public Reply put(ApiRequest request) {
        UserKey user = userOf(request);
        Profile profile = Problem.readOrThrow(request.json(), fields -> {
            // So that what GET shows can be changed and put back.
            fields.at("user_id").optional(Parsers.oneOf(List.of(user.userId())));
            fields.at("devices");
            return new Profile(
                    Contact.readProfile(user.userId(), fields, request.caller().tenant()),
                    QuietHours.read(fields.at("quiet_hours")));
        });
        return Reply.json(200, users.put(user, profile));
    }

    public Reply show(ApiRequest request) {
        return Reply.json(200, users.find(userOf(request)).orElseThrow(() -> Problem.notFound("user")));
    }

    public Reply erase(ApiRequest request) {
        UserKey user = userOf(request);
        ErasureStore.View erasure = erasures.accept(user.tenant(), Contact.ofUser(user.userId()));
        return pointingTo(erasure, Reply.NO_CONTENT);
    }

    public Reply acceptErasure(ApiRequest request) {
        Tenant tenant = tenantOf(request);
        Contact named = Problem.readOrThrow(request.json(), fields -> Contact.readIdentity(fields, tenant));
        ErasureStore.View erasure = erasures.accept(tenant.name(), named);
        return pointingTo(erasure, Reply.json(202, erasure));
    }

    public Reply showErasure(ApiRequest request) {
        return Reply.json(
                200,
                erasures.find(tenantOf(request).name(), request.idOf("erasure"))
                        .orElseThrow(() -> Problem.notFound("erasure")));
    }

    private static Reply pointingTo(ErasureStore.View erasure, Reply reply) {
        return new Reply(
                reply.status(),
                reply.contentType(),
                reply.body(),
                Map.of("Location", "/v1/erasures/" + erasure.erasureId()));
    }

    public Reply putDevice(ApiRequest request) {
        UserKey user = userOf(request);
        Device device = Problem.readOrThrow(
                request.json(), fields -> Device.read(request.pathVariable("token"), fields, clock.instant()));
        users.registerDevice(user, device);
        return Reply.json(200, device);
    }

    public Reply deleteDevice(ApiRequest request) {
        users.unregisterDevice(userOf(request), request.pathVariable("token"));
        return Reply.NO_CONTENT;
    }

    public Reply putPreferences(ApiRequest request) {
        UserKey user = userOf(request);
        var withExceptions = new HashSet<ConsentScope>();
        List<ConsentScope> optOuts = Problem.readOrThrow(request.json(), fields -> {
            fields.at("other_opt_outs");
            Field listed = fields.at("opt_outs").required();
            if (listed.node().size() > MAX_OPT_OUTS) {
                listed.reject("may hold up to " + MAX_OPT_OUTS + " entries");
                return List.of();
            }
            return listed.items().stream()
                    .map(item -> topicOf(item, request.caller().tenant(), withExceptions))
                    .toList();
        });
        return Reply.json(200, preferences.replace(user, optOuts, withExceptions));
    }

    private ConsentScope topicOf(Field item, Tenant tenant, Set<ConsentScope> withExceptions) {
        ConsentScope scope = ConsentScope.read(item.required(), tenant, catalog);
        if (!item.at("except").node().isEmpty()) {
            withExceptions.add(scope);
        }
        item.rejectUnknownKeys();
        return scope;
    }

    public Reply showPreferences(ApiRequest request) {
        return Reply.json(200, preferences.of(userOf(request)).orElseThrow(() -> Problem.notFound("user")));
    }

    public Reply recordConsent(ApiRequest request) {
        Tenant tenant = tenantOf(request);
        CollectedConsent record = Problem.readOrThrow(
                request.json(), fields -> CollectedConsent.read(fields, tenant, catalog, clock.instant()));
        consents.record(tenant, record);
        return Reply.json(201, Map.of("given_at", record.event().at()));
    }

    public Reply consentHistory(ApiRequest request) {
        Tenant tenant = tenantOf(request);
        HistoryQuery query = Problem.readOrThrow(
                request.query(),
                fields -> new HistoryQuery(Contact.readIdentity(fields, tenant), Page.Request.read(fields)));
        return Reply.json(200, consents.history(tenant, query.person(), query.page()));
    }

    private static Tenant tenantOf(ApiRequest request) {
        request.caller().require(ApiScope.USERS);
        return request.caller().tenant();
    }

    static UserKey userOf(ApiRequest request) {
        return new UserKey(
                tenantOf(request).name(),
                Problem.readOrThrow(
                        Json.MAPPER.createObjectNode().put("user_id", request.pathVariable("id")),
                        fields -> fields.at("user_id").orElse("", Parsers::externalId)));
    }
}

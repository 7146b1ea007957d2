package dev.barid.api.rest;

import dev.barid.api.web.ListQuery;
import dev.barid.api.web.Reply;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Problem;
import dev.barid.recipient.Contact;
import dev.barid.recipient.UserKey;
import dev.barid.recipient.consent.CollectedConsent;
import dev.barid.recipient.consent.ConsentScope;
import dev.barid.recipient.consent.ConsentService;
import dev.barid.recipient.consent.PreferenceService;
import java.time.Clock;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;

/** A user's opt-outs, and the history of a person's consent. */
@Controller
class ConsentController {
    private static final int MAX_OPT_OUTS = 1_000;

    private final PreferenceService preferences;
    private final ConsentService consents;
    private final Catalog catalog;
    private final Clock clock;

    ConsentController(PreferenceService preferences, ConsentService consents, Catalog catalog, Clock clock) {
        this.preferences = preferences;
        this.consents = consents;
        this.catalog = catalog;
        this.clock = clock;
    }

    @PutMapping("/v1/users/{id}/preferences")
    Reply putPreferences(ApiRequest request) {
        UserKey user = request.user();
        var withExceptions = new HashSet<ConsentScope>();
        List<ConsentScope> optOuts = request.readJson(fields -> {
            // Allowed and ignored, so that what GET shows can be changed and put back.
            fields.at("other_opt_outs");
            return fields.at("opt_outs").required().upTo(MAX_OPT_OUTS, "entries").items().stream()
                    .map(item -> readScope(item, request.caller().tenant(), withExceptions))
                    .toList();
        });
        return Reply.ok(preferences.replace(user, optOuts, withExceptions));
    }

    private ConsentScope readScope(Field item, Tenant tenant, Set<ConsentScope> withExceptions) {
        ConsentScope scope = ConsentScope.read(item.required(), tenant, catalog);
        if (!item.at("except").node().isEmpty()) {
            withExceptions.add(scope);
        }
        item.rejectUnknownKeys();
        return scope;
    }

    @GetMapping("/v1/users/{id}/preferences")
    Reply showPreferences(ApiRequest request) {
        return Reply.ok(preferences.of(request.user()).orElseThrow(() -> Problem.notFound("user")));
    }

    @PostMapping("/v1/consents")
    Reply recordConsent(ApiRequest request) {
        Tenant tenant = request.tenant(ApiScope.USERS);
        CollectedConsent consent =
                request.readJson(fields -> CollectedConsent.read(fields, tenant, catalog, clock.instant()));
        consents.record(tenant, consent);
        return Reply.json(201, Map.of("given_at", consent.event().at()));
    }

    @GetMapping("/v1/consents")
    Reply consentHistory(ApiRequest request) {
        Tenant tenant = request.tenant(ApiScope.USERS);
        var query = ListQuery.read(request.query(), fields -> Contact.readIdentity(fields, tenant));
        return Reply.ok(consents.history(tenant, query.filter(), query.page()));
    }
}

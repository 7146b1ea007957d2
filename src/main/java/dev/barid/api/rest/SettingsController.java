package dev.barid.api.rest;

import dev.barid.api.web.Reply;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.RecipientTexts;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.ParamSpec;
import dev.barid.infra.EnumNames;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.recipient.UserKey;
import dev.barid.recipient.consent.ConsentScope;
import dev.barid.recipient.consent.EffectivePreferences;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PatchMapping;

/** What an application's settings screen shows and changes. */
@Controller
class SettingsController {
    private static final int MAX_CHANGES = 500;

    record TypeView(
            String notificationType,
            TrafficClass trafficClass,
            @Nullable String category,
            @Nullable String title,
            List<Channel> channels,
            Map<String, ParamView> params) {}

    /** A default is left out, as it may be a secret. */
    record ParamView(String type, boolean required, boolean secret) {
        static ParamView of(ParamSpec spec) {
            return new ParamView(EnumNames.of(spec.kind()), spec.defaultValue() == null, spec.secret());
        }
    }

    private final EffectivePreferences preferences;
    private final RequestUsers users;
    private final Catalog catalog;

    SettingsController(EffectivePreferences preferences, RequestUsers users, Catalog catalog) {
        this.preferences = preferences;
        this.users = users;
        this.catalog = catalog;
    }

    /** Any key may read them, as each scope has a use for a type's name. */
    @GetMapping("/v1/types")
    Reply types(ApiRequest request) {
        String locale = localeOf(request);
        return Reply.ok(Map.of(
                "data",
                catalog.typesSentBy(request.caller().tenant())
                        .map(type -> viewOf(type, locale))
                        .toList()));
    }

    private static TypeView viewOf(NotificationType type, @Nullable String locale) {
        var params = new TreeMap<String, ParamView>();
        type.params().byName().forEach((name, spec) -> params.put(name, ParamView.of(spec)));
        return new TypeView(
                type.name(),
                type.rules().trafficClass(),
                type.rules().category(),
                type.titleIn(locale),
                type.rules().allChannels().stream().distinct().toList(),
                params);
    }

    @GetMapping("/v1/users/{id}/preferences/effective")
    Reply effective(ApiRequest request) {
        return effectiveOf(users.of(request), localeOf(request));
    }

    @PatchMapping("/v1/users/{id}/preferences")
    Reply change(ApiRequest request) {
        UserKey user = users.of(request);
        Tenant tenant = users.tenantOf(user);
        String locale = localeOf(request);
        List<EffectivePreferences.Change> changes =
                request.readJson(fields -> fields.at("changes").required().upTo(MAX_CHANGES, "entries").items().stream()
                        .map(item -> readChange(item, tenant))
                        .toList());
        preferences.change(tenant, user, changes);
        return effectiveOf(user, locale);
    }

    private EffectivePreferences.Change readChange(Field item, Tenant tenant) {
        var change = new EffectivePreferences.Change(
                ConsentScope.read(item.required(), tenant, catalog),
                item.at("enabled").required().orElse(false, Parsers::bool));
        item.rejectUnknownKeys();
        return change;
    }

    private Reply effectiveOf(UserKey user, @Nullable String locale) {
        return Reply.ok(Map.of("data", preferences.of(users.tenantOf(user), user, locale)))
                .withHeader("Cache-Control", "no-store");
    }

    /** The web components' words and colour. */
    @GetMapping("/v1/users/{id}/inbox/texts")
    Reply texts(ApiRequest request) {
        Tenant tenant = users.tenantOf(users.of(request));
        String locale = localeOf(request);
        return Reply.ok(RecipientTexts.of(tenant, locale == null ? List.of() : List.of(locale)));
    }

    private static @Nullable String localeOf(ApiRequest request) {
        return request.readQuery(
                        fields -> Optional.ofNullable(fields.at("locale").orNullIfBlank(Parsers::locale)))
                .orElse(null);
    }
}

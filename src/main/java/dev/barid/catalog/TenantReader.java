package dev.barid.catalog;

import dev.barid.platform.input.Field;
import dev.barid.platform.input.Rate;
import dev.barid.platform.input.Values;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads {@code catalog/tenants.yaml}. */
final class TenantReader {
    private static final Pattern DIGEST = Pattern.compile("sha256:[0-9a-f]{64}");
    private static final Pattern KEY = Pattern.compile("[!-~]+");
    private static final Pattern TYPE_PATTERN = Pattern.compile("[A-Za-z0-9._*-]+");
    private static final Pattern WORD = Pattern.compile("(?=.*[\\p{L}\\p{Nd}]).{1,60}");
    private static final Pattern ORIGIN = Pattern.compile("https?://([a-z0-9_.-]+|\\[[0-9a-f:]+])(:\\d{1,5})?/?");

    private static final Rate DEFAULT_INTAKE = Rate.perSecond(2_000);

    /** Under a day, so that a daily file may hold the same rows. */
    private static final Duration DEFAULT_REPEAT_WINDOW = Duration.ofHours(20);

    private TenantReader() {}

    static void read(Field file, Map<String, Tenant> tenants, Map<String, Caller> callers) {
        if (file.entries().isEmpty()) {
            file.fault("must name at least one tenant");
        }
        for (Field entry : file.entries()) {
            Tenant tenant = tenant(entry);
            tenants.put(tenant.name(), tenant);
            readKeys(entry.at("api_keys").required(), tenant, callers);
            entry.refuseUnknownKeys();
        }
    }

    private static Tenant tenant(Field entry) {
        String name = entry.nameAs(Values::name).orElse(entry.name());
        var vars = new TreeMap<>(Map.of("brand", name));
        entry.at("vars")
                .entries()
                .forEach(variable ->
                        vars.put(variable.name(), variable.required().or("", text -> text)));
        Field countries = entry.restriction("sms_countries");
        if (countries.present() && countries.items().isEmpty()) {
            countries.fault("must name a country; leave the key out to allow all");
        }
        Field types = entry.restriction("types");
        String region = entry.at("region").optional(Values::country).orElse(null);
        return new Tenant(
                name,
                entry.at("time_zone").required().or(ZoneOffset.UTC, Values::zone),
                region,
                Set.copyOf(countries.list(Values::country)),
                vars,
                Set.copyOf(entry.at("inbox_origins").list(TenantReader::origin)),
                entry.at("weight").or(1, Values.integer(1, 1_000)),
                types.present()
                        ? types.list(Values.matching(TYPE_PATTERN, "a type's name, in which * stands for anything"))
                        : List.of("*"),
                intake(entry.at("intake")),
                QuietHours.read(entry.restriction("quiet_hours")),
                entry.at("opt_out_words").list(Values.matching(WORD, "a word or a phrase of up to 60 characters")),
                entry.at("approve_drops").or(true, Values::bool),
                entry.at("drop_repeat_window").or(DEFAULT_REPEAT_WINDOW, Values.durationUpTo("30d")),
                Rehearsal.read(entry.restriction("rehearsal"), region),
                CallbackSettings.read(entry.restriction("callback")),
                ShipmentRules.read(entry));
    }

    /** As browsers write it: in lower case, with no slash and no default port. */
    private static String origin(String text) {
        return Values.matching(ORIGIN, "an origin such as https://app.example.org, with no path and no *")
                .apply(text.toLowerCase(Locale.ROOT))
                .replaceFirst("/$", "")
                .replaceFirst("^(http://.*):80$|^(https://.*):443$", "$1$2");
    }

    private static Map<TrafficClass, Rate> intake(Field limits) {
        var rates = new EnumMap<TrafficClass, Rate>(TrafficClass.class);
        for (TrafficClass trafficClass : EnumSet.complementOf(EnumSet.of(TrafficClass.RECONCILE))) {
            rates.put(trafficClass, limits.at(trafficClass.toString()).or(DEFAULT_INTAKE, Rate::parse));
        }
        limits.refuseUnknownKeys();
        return rates;
    }

    private static void readKeys(Field keys, Tenant tenant, Map<String, Caller> callers) {
        if (keys.items().isEmpty()) {
            keys.fault("must hold at least one key");
        }
        for (Field item : keys.items()) {
            Field key = item;
            Set<Scope> scopes = EnumSet.allOf(Scope.class);
            if (item.node().isObject()) {
                key = item.at("key");
                Field listed = item.restriction("scopes");
                if (listed.present()) {
                    scopes = Set.copyOf(listed.list(Values.oneOf(Scope.class)));
                }
                item.refuseUnknownKeys();
            }
            Optional<String> digest = key.required().optional(TenantReader::digest);
            if (digest.isPresent() && callers.put(digest.get(), new Caller(tenant, scopes)) != null) {
                key.fault("is listed twice; a key belongs to one tenant");
            }
        }
    }

    private static String digest(String key) {
        return key.startsWith("sha256:")
                ? Values.matching(DIGEST, "sha256: and 64 hex digits").apply(key.toLowerCase(Locale.ROOT))
                : Caller.digestOf(Values.matching(KEY, "a key of printable ASCII without spaces")
                        .apply(key));
    }
}

package dev.barid.catalog.reader;

import dev.barid.catalog.Channel;
import dev.barid.catalog.LocalizedText;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.TemplateSet;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.Workflow;
import dev.barid.catalog.template.DigestContent;
import dev.barid.catalog.template.ParamKind;
import dev.barid.catalog.template.ParamSpec;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.Renderer;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code catalog/types/<type>.yaml}. */
final class TypeReader {
    private static final Pattern PARAM_NAME = Pattern.compile("(?!(tenant|this)$)[A-Za-z]\\w{0,63}");

    private TypeReader() {}

    /** @param tenants the tenants that may send the type, whose variables its templates can use */
    static NotificationType read(String name, Field file, TemplateFiles files, List<Tenant> tenants) {
        TrafficClass trafficClass =
                file.at("class").required().orElse(TrafficClass.NORMAL, Parsers.among(TrafficClass.OF_MESSAGES));
        var steps = new WorkflowReader(file);
        List<Channel> channels =
                steps.isPresent() ? steps.channels() : SendingRulesReader.channels(file.at("channels"));
        SendingRules rules = SendingRulesReader.read(name, file, trafficClass, channels);
        String maxTtl = NotificationType.MAX_TTL.toDays() + "d";
        Duration ttl = file.at("ttl").orElse(ClassDefaults.of(trafficClass).ttl(), Parsers.durationUpTo(maxTtl));
        var params = new ParamSpecs(name, params(file.at("params"), false));
        var names = new HashMap<>(params.byName());
        names.putIfAbsent(Renderer.UNREAD_COUNT, new ParamSpec(ParamKind.NUMBER, false, null));
        if (steps.hasDigest()) {
            names.putAll(DigestContent.names());
        }
        Map.copyOf(names)
                .forEach((param, spec) -> spec.kind()
                        .fieldsOf(param)
                        .forEach(field -> names.put(field, new ParamSpec(ParamKind.TEXT, false, null))));
        var reader = new TemplateReader(new TypeSources(files, new TemplateCheck(names, tenants)));
        var versions =
                reader.versions(file.at("templates").required(), steps.isPresent() ? List.of() : rules.allChannels());
        if (!params.byName().containsKey(Renderer.UNREAD_COUNT)) {
            checkUnreadCount(file.at("templates"), versions.values());
        }
        Workflow workflow = steps.finish(ttl, params, versions);
        LocalizedText title = LocalizedText.read(file.at("title"));
        Params sample = sample(file.at("sample"), params);
        file.rejectUnknownKeys();
        return new NotificationType(title, rules, ttl, params, versions, workflow, sample);
    }

    /** Other messages are rendered again to be found in a provider's list, so their text must not change. */
    private static void checkUnreadCount(Field templates, Collection<TemplateSet> versions) {
        for (Channel channel : Channel.values()) {
            templates.rejectIf(
                    channel != Channel.PUSH && versions.stream().anyMatch(version -> version.namesUnreadCount(channel)),
                    "uses {{" + Renderer.UNREAD_COUNT + "}} for " + channel + ", but only a push has it");
        }
    }

    private static @Nullable Params sample(Field given, ParamSpecs specs) {
        if (!given.isPresent()) {
            return null;
        }
        Params sample = specs.defaults().overriddenBy(specs.read(given));
        specs.missingFrom(sample).forEach(name -> given.at(name).reject("is required"));
        return sample;
    }

    private static Map<String, ParamSpec> params(Field params, boolean isOfItem) {
        var specs = new TreeMap<String, ParamSpec>();
        for (Field param : params.entries()) {
            param.parseName(Parsers.matching(
                            PARAM_NAME, "named with letters, digits and underscores, and not tenant or this"))
                    .ifPresent(name -> specs.put(name, spec(param, isOfItem)));
        }
        return specs;
    }

    /** A field of a list's items has only a type. */
    private static ParamSpec spec(Field param, boolean isOfItem) {
        ParamKind kind = param.at("type").orElse(ParamKind.TEXT, Parsers.oneOf(ParamKind.class));
        Map<String, ParamSpec> fields = kind == ParamKind.LIST ? params(param.at("fields"), true) : Map.of();
        boolean secret = !isOfItem && param.at("secret").orElse(false, Parsers::bool);
        var optional = new ParamSpec(kind, secret, "", fields);
        Object defaultValue = !isOfItem && param.at("default").isPresent() ? optional.read(param.at("default")) : null;
        param.rejectUnknownKeys();
        return new ParamSpec(kind, secret, defaultValue, fields);
    }
}

package dev.barid.catalog;

import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads {@code catalog/types/<type>.yaml}. */
final class TypeReader {
    private static final Pattern PARAM_NAME = Pattern.compile("(?!(tenant|this)$)[A-Za-z]\\w{0,63}");

    private TypeReader() {}

    /** @param senders the tenants that may send the type, whose variables its templates can use */
    static NotificationType read(String name, Field file, TemplateFiles files, List<Tenant> senders) {
        TrafficClass trafficClass =
                file.at("class").required().or(TrafficClass.NORMAL, Values.among(TrafficClass.OF_MESSAGES));
        SendingRules rules = RulesReader.read(name, file, trafficClass);
        Duration ttl = file.at("ttl")
                .or(ClassDefaults.of(trafficClass).ttl(), Values.durationUpTo(NotificationType.MAX_TTL.toDays() + "d"));
        Map<String, ParamSpec> params = params(file.at("params"));
        var reader = new TemplateReader(files, new TemplateCheck(params, senders));
        var versions = reader.versions(file.at("templates").required(), rules.allChannels());
        String title = file.at("title").optional(Values::nonBlank).orElse(null);
        file.refuseUnknownKeys();
        return new NotificationType(title, rules, ttl, new ParamSpecs(name, params), versions);
    }

    private static Map<String, ParamSpec> params(Field params) {
        var specs = new TreeMap<String, ParamSpec>();
        for (Field param : params.entries()) {
            param.nameAs(Values.matching(
                            PARAM_NAME, "named with letters, digits and underscores, and not tenant or this"))
                    .ifPresent(name -> specs.put(name, spec(param)));
        }
        return specs;
    }

    private static ParamSpec spec(Field param) {
        ParamSpec.Kind kind = param.at("type").or(ParamSpec.Kind.TEXT, Values.oneOf(ParamSpec.Kind.class));
        boolean secret = param.at("secret").or(false, Values::bool);
        Field standard = param.at("default");
        param.refuseUnknownKeys();
        return new ParamSpec(kind, secret, standard.present() ? new ParamSpec(kind, secret, "").read(standard) : null);
    }
}

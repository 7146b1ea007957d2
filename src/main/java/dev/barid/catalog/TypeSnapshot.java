package dev.barid.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.RenderFailure;
import dev.barid.catalog.template.Renderer;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All that a notification needs of the catalog, as it stood at acceptance: one version of a type, for one tenant.
 *
 * @param encodesLinks null in an edition stored when callers had to percent-encode the values in links themselves
 */
public record TypeSnapshot(
        @JsonProperty("rules") SendingRules rules,
        @JsonProperty("params") ParamSpecs params,
        @JsonProperty("templates") TemplateSet templates,
        @JsonProperty("tenant_vars") Map<String, String> tenantVars,
        @JsonProperty("encodes_links") @Nullable Boolean encodesLinks) {
    /** A name that every template may use. */
    public static final String UNSUBSCRIBE_URL = "unsubscribe_url";

    public TypeSnapshot(SendingRules rules, ParamSpecs params, TemplateSet templates, Map<String, String> tenantVars) {
        this(rules, params, templates, tenantVars, true);
    }

    /** @throws RenderFailure if the result could not be sent */
    public MessageContent render(Channel channel, @Nullable String locale, Params values, String unsubscribeUrl) {
        return Renderer.render(
                channel,
                templates.choose(channel, locale),
                new Params(Map.of(UNSUBSCRIBE_URL, unsubscribeUrl)).overriddenBy(values),
                tenantVars,
                Boolean.TRUE.equals(encodesLinks));
    }
}

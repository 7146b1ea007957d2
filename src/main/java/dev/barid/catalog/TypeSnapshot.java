package dev.barid.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.RenderFailure;
import dev.barid.catalog.template.Renderer;
import dev.barid.catalog.template.Variables;
import dev.barid.infra.Json;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of a type for one tenant, frozen when a notification is accepted.
 *
 * @param encodesLinks null in older snapshots, whose callers percent-encoded the values in links themselves
 */
public record TypeSnapshot(
        @JsonProperty("rules") SendingRules rules,
        @JsonProperty("params") ParamSpecs params,
        @JsonProperty("templates") TemplateSet templates,
        @JsonProperty("tenant_vars") Map<String, String> tenantVars,
        @JsonProperty("encodes_links") @Nullable Boolean encodesLinks) {
    /** Apple and Google take 4,096 bytes. The rest is left for the hub's own data and the provider's envelope. */
    private static final int MAX_PUSH_BYTES = 3_400;

    public TypeSnapshot(SendingRules rules, ParamSpecs params, TemplateSet templates, Map<String, String> tenantVars) {
        this(rules, params, templates, tenantVars, true);
    }

    /** @throws RenderFailure if the result could not be sent */
    public MessageContent render(Channel channel, @Nullable String locale, Params values, String unsubscribeUrl) {
        MessageContent content = Renderer.render(
                channel.toString(),
                templates.choose(channel, locale),
                new Variables(values, tenantVars, unsubscribeUrl),
                Boolean.TRUE.equals(encodesLinks));
        if (channel == Channel.PUSH && Json.bytes(content.fields()).length > MAX_PUSH_BYTES) {
            throw new RenderFailure("the push would be larger than " + MAX_PUSH_BYTES + " bytes");
        }
        return content;
    }

    /** Each request looks its snapshot up, and hashing the templates would cost more than comparing them. */
    @Override
    public int hashCode() {
        return 31 * rules.type().hashCode() + tenantVars.hashCode();
    }
}

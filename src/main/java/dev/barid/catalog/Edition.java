package dev.barid.catalog;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** All that a notification needs of the catalog, as it stood at acceptance: one version of a type, for one tenant. */
public record Edition(SendingRules rules, Templates templates, Map<String, String> tenantVars) {
    /** @throws RenderFailure if the result could not be sent */
    public Content render(Channel channel, @Nullable String locale, Params params) {
        return Renderer.render(channel, templates.choose(channel, locale), params, tenantVars);
    }
}

package dev.barid.catalog;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.template.ParamSpecs;
import java.time.Duration;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * One file of {@code catalog/types/}: a kind of message that tenants can send.
 *
 * @param title the name that recipients see on the preference page
 * @param workflow null if it only sends once, and so needs no runs
 */
public record NotificationType(
        @Nullable String title,
        SendingRules rules,
        Duration ttl,
        ParamSpecs params,
        NavigableMap<Integer, TemplateSet> versions,
        @Nullable Workflow workflow) {
    public static final Duration MAX_TTL = Duration.ofDays(30);

    public String name() {
        return rules.type();
    }

    /** From when a notification is due until its last message expires. */
    public Duration lifetime() {
        return workflow == null ? ttl : workflow.lifetime();
    }

    public TypeSnapshot snapshot(int version, Tenant tenant) {
        return new TypeSnapshot(
                rules, params, requireNonNull(versions.get(version)), tenant.vars(), true, workflow, null);
    }
}

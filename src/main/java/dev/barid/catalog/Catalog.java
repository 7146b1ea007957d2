package dev.barid.catalog;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The tenants and notification types of a home. A reload replaces the contents, so do not cache what it returns. */
public final class Catalog {
    private record Contents(
            Map<String, Tenant> tenants, Map<String, Caller> callersByKeyDigest, Map<String, NotificationType> types) {}

    private volatile Contents contents;

    public Catalog(
            Map<String, Tenant> tenants, Map<String, Caller> callersByKeyDigest, Map<String, NotificationType> types) {
        this.contents = new Contents(tenants, callersByKeyDigest, types);
    }

    public void replaceWith(Catalog edited) {
        contents = edited.contents;
    }

    public Map<String, Tenant> tenants() {
        return contents.tenants();
    }

    public Map<String, Caller> callersByKeyDigest() {
        return contents.callersByKeyDigest();
    }

    public Map<String, NotificationType> types() {
        return contents.types();
    }

    public Optional<Caller> callerWithKey(String apiKey) {
        return Optional.ofNullable(callersByKeyDigest().get(Caller.digestOf(apiKey)));
    }

    public Optional<Tenant> tenant(String name) {
        return Optional.ofNullable(tenants().get(name));
    }

    public Optional<NotificationType> type(String name) {
        return Optional.ofNullable(types().get(name));
    }

    public Optional<NotificationType> typeSentBy(Tenant tenant, String name) {
        return type(name).filter(type -> tenant.maySend(name));
    }

    public Stream<NotificationType> typesSentBy(Tenant tenant) {
        return types().values().stream().filter(type -> tenant.maySend(type.name()));
    }
}

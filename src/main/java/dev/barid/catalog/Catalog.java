package dev.barid.catalog;

import dev.barid.platform.input.ConfigFiles;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The tenants and notification types of a home. */
public record Catalog(
        Map<String, Tenant> tenants, Map<String, Caller> callersByKeyDigest, Map<String, NotificationType> types) {
    public static Catalog read(ConfigFiles files) {
        var tenants = new LinkedHashMap<String, Tenant>();
        var callers = new HashMap<String, Caller>();
        files.yaml(files.home().catalog().resolve("tenants.yaml"))
                .ifPresent(file -> TenantReader.read(file, tenants, callers));

        var types = new TreeMap<String, NotificationType>();
        files.yamlFilesIn(files.home().catalog().resolve("types")).forEach((name, path) -> {
            List<Tenant> senders = tenants.values().stream()
                    .filter(tenant -> tenant.maySend(name))
                    .toList();
            files.yaml(path)
                    .ifPresent(file -> types.put(
                            name, TypeReader.read(name, file, files.home().catalog(), senders)));
        });
        return new Catalog(tenants, callers, types);
    }

    public Optional<Caller> callerWithKey(String apiKey) {
        return Optional.ofNullable(callersByKeyDigest.get(Caller.digestOf(apiKey)));
    }

    public Optional<Tenant> tenant(String name) {
        return Optional.ofNullable(tenants.get(name));
    }

    public Optional<NotificationType> type(String name) {
        return Optional.ofNullable(types.get(name));
    }
}

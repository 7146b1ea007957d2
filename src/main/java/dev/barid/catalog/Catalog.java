package dev.barid.catalog;

import dev.barid.catalog.reader.TemplateFiles;
import dev.barid.catalog.reader.TenantReader;
import dev.barid.catalog.reader.TypeReader;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.infra.input.Fault;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** The tenants and notification types of a home. Ask at each use, as a reload changes the answer. */
public final class Catalog {

    private record Contents(
            Map<String, Tenant> tenants, Map<String, Caller> callersByKeyDigest, Map<String, NotificationType> types) {}

    private volatile Contents contents;

    private Catalog(Contents contents) {
        this.contents = contents;
    }

    public static Catalog read(ConfigFiles files) {
        var tenants = new LinkedHashMap<String, Tenant>();
        var callers = new HashMap<String, Caller>();
        Path tenantsFile = files.yamlFile(files.home().catalog(), "tenants");
        files.yaml(tenantsFile).ifPresent(file -> TenantReader.read(file, tenants, callers));

        var types = new TreeMap<String, NotificationType>();
        files.yamlFilesIn(files.home().catalog().resolve("types")).forEach((name, path) -> {
            List<Tenant> senders = tenants.values().stream()
                    .filter(tenant -> tenant.maySend(name))
                    .toList();
            files.yaml(path)
                    .ifPresent(file ->
                            types.put(name, TypeReader.read(name, file, new TemplateFiles(files, path), senders)));
        });
        tenants.values()
                .forEach(tenant -> tenant.shipments().notifications().forEach((status, type) -> {
                    if (!types.containsKey(type) || !tenant.maySend(type)) {
                        files.reject(
                                tenantsFile,
                                new Fault(
                                        tenant.name() + "." + ShipmentRules.KEY + "." + status,
                                        "must name a type of catalog/types/ that this tenant may send"));
                    }
                }));
        return new Catalog(new Contents(tenants, callers, types));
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
}

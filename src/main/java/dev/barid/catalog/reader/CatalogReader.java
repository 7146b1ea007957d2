package dev.barid.catalog.reader;

import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.ShipmentRules;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.infra.input.Fault;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.TreeMap;

/** Reads the {@code catalog/} folder of a home. Faults are collected in {@link ConfigFiles}, not thrown. */
public final class CatalogReader {
    private CatalogReader() {}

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
            var templateFiles = new TemplateFiles(files, path);
            files.yaml(path).ifPresent(file -> types.put(name, TypeReader.read(name, file, templateFiles, senders)));
        });
        for (Tenant tenant : tenants.values()) {
            tenant.shipments().notifications().forEach((status, type) -> {
                if (!types.containsKey(type) || !tenant.maySend(type)) {
                    String key = tenant.name() + "." + ShipmentRules.KEY + "." + status;
                    files.reject(
                            tenantsFile,
                            new Fault(key, "must name a type of catalog/types/ that this tenant may send"));
                }
            });
        }
        return new Catalog(tenants, callers, types);
    }
}

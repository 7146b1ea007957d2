package dev.barid.account;

import dev.barid.infra.Disk;
import dev.barid.infra.Plugins;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.infra.input.Fault;
import dev.barid.provider.spi.Provider;
import dev.barid.provider.spi.message.MessageProvider;
import dev.barid.provider.spi.tracking.TrackingProvider;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import java.util.zip.ZipException;

/** Finds the providers that an account may name: Barid's own, and those in the home's {@code plugins/}. */
public final class ProviderLoader {
    private final ConfigFiles files;
    private final Map<String, Provider> byKind = new HashMap<>();
    private final Map<String, String> jarByKind = new HashMap<>();

    private ProviderLoader(ConfigFiles files) {
        this.files = files;
        builtIn().forEach(provider -> byKind.put(provider.kind(), provider));
    }

    public static List<Provider> builtIn() {
        return ServiceLoader.load(Provider.class, Provider.class.getClassLoader()).stream()
                .map(ServiceLoader.Provider::get)
                .toList();
    }

    /** A jar that cannot be used is reported as a fault of the home. */
    static Map<String, Provider> loadByKind(ConfigFiles files) {
        var loader = new ProviderLoader(files);
        try {
            Plugins plugins = Plugins.of(files.home());
            plugins.jars().forEach(jar -> loader.load(plugins, jar));
        } catch (IOException e) {
            loader.reject(Plugins.folderOf(files.home()), "cannot be read: " + Disk.describe(e));
        }
        return loader.byKind;
    }

    private void load(Plugins plugins, Path jar) {
        try {
            plugins.servicesIn(jar, Provider.class).forEach(provider -> add(provider, jar));
        } catch (ZipException e) {
            reject(jar, "is not a jar, or is damaged");
        } catch (IOException e) {
            reject(jar, "cannot be read: " + Disk.describe(e));
        } catch (ServiceConfigurationError e) {
            String cause = e.getCause() == null ? "" : ": " + e.getCause();
            reject(jar, "declares a provider that cannot be loaded: " + e.getMessage() + cause);
        } catch (RuntimeException | LinkageError e) {
            reject(jar, new PluginException(e).reason());
        }
    }

    private void add(Provider provider, Path jar) {
        String kind = provider.kind();
        if (!(provider instanceof MessageProvider || provider instanceof TrackingProvider)) {
            reject(jar, "has the kind " + kind + ", which is neither a MessageProvider nor a TrackingProvider");
        } else if (byKind.putIfAbsent(kind, (Provider) PluginGuard.around(provider)) == null) {
            jarByKind.put(kind, files.home().nameOf(jar));
        } else {
            reject(jar, "has the kind " + kind + ", which " + jarByKind.getOrDefault(kind, "Barid") + " already has");
        }
    }

    private void reject(Path file, String reason) {
        files.reject(file, new Fault("", reason));
    }
}

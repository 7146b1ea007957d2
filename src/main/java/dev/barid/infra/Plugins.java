package dev.barid.infra;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.jar.JarFile;
import java.util.stream.Stream;

/** The jars in a home's {@code plugins/}. They share one class loader, so a plug-in's libraries can lie beside it. */
public final class Plugins {
    /** By folder. The loader is kept while no jar changes, so that a reload sees the same classes. */
    private static final Map<Path, Plugins> LOADED = new HashMap<>();

    private record Jar(Path path, long size, long modified) {}

    private final List<Jar> jars;
    private final ClassLoader loader;

    private Plugins(List<Jar> jars) throws IOException {
        var urls = new ArrayList<URL>();
        for (Jar jar : jars) {
            urls.add(jar.path().toUri().toURL());
        }
        this.jars = jars;
        // In the packaged jar, the system class loader does not see Barid's classes.
        this.loader = new URLClassLoader("plugins", urls.toArray(URL[]::new), Plugins.class.getClassLoader());
    }

    public static Path folderOf(Home home) {
        return home.root().resolve("plugins");
    }

    public static synchronized Plugins of(Home home) throws IOException {
        Path folder = folderOf(home);
        List<Jar> jars;
        try (Stream<Path> files = Files.exists(folder) ? Files.list(folder) : Stream.empty()) {
            jars = files.filter(file -> file.getFileName().toString().matches("(?i)[^.].*\\.jar"))
                    .sorted()
                    .map(file ->
                            new Jar(file, file.toFile().length(), file.toFile().lastModified()))
                    .toList();
        }
        Plugins plugins = LOADED.get(folder);
        if (plugins == null || !plugins.jars.equals(jars)) {
            plugins = new Plugins(jars);
            LOADED.put(folder, plugins);
        }
        return plugins;
    }

    public List<Path> jars() {
        return jars.stream().map(Jar::path).toList();
    }

    /** The services that this jar declares. Asking one jar at a time lets an error name the jar. */
    public <T> List<T> servicesIn(Path jar, Class<T> service) throws IOException {
        // A class loader skips a damaged jar in silence.
        new JarFile(jar.toFile()).close();
        try (var declarations = new URLClassLoader(new URL[] {jar.toUri().toURL()}, loader) {
            @Override
            public Enumeration<URL> getResources(String name) throws IOException {
                return findResources(name);
            }
        }) {
            return ServiceLoader.load(service, declarations).stream()
                    .map(ServiceLoader.Provider::get)
                    .toList();
        }
    }
}

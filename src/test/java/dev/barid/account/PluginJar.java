package dev.barid.account;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.provider.spi.Provider;
import dev.barid.testing.Manual;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;

/** A plug-in that is compiled as a user would, with neither Spring nor Camel on the class path. */
public record PluginJar(Path classes) {
    public static final String ACME = "com.example.acme.AcmeProvider";

    public static String acmeSource() {
        return Manual.example("adding-a-provider.md", "AcmeProvider.java");
    }

    /** Compiles in a new folder under {@code scratch}, and declares the class as an implementation of the service. */
    public static PluginJar compile(Path scratch, Class<?> service, String className, String source)
            throws IOException {
        Path folder = Files.createTempDirectory(scratch, "plugin");
        Path file = Files.writeString(folder.resolve(className.replaceFirst(".*\\.", "") + ".java"), source);
        Path classes = folder.resolve("classes");
        String classPath = Stream.of(Provider.class, JsonNode.class, JsonParser.class, Nullable.class)
                .map(type ->
                        type.getProtectionDomain().getCodeSource().getLocation().getPath())
                .collect(joining(File.pathSeparator));
        run("javac", "-proc:none", "-cp", classPath, "-d", classes.toString(), file.toString());
        Files.writeString(
                Files.createDirectories(classes.resolve("META-INF/services")).resolve(service.getName()), className);
        return new PluginJar(classes);
    }

    public void writeTo(Path jar) throws IOException {
        Files.createDirectories(jar.getParent());
        run("jar", "--create", "--file", jar.toString(), "-C", classes.toString(), ".");
    }

    private static void run(String tool, String... arguments) {
        var output = new StringWriter();
        var writer = new PrintWriter(output);
        assertThat(ToolProvider.findFirst(tool).orElseThrow().run(writer, writer, arguments))
                .as(output::toString)
                .isZero();
    }
}

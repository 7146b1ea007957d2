package dev.barid.cli;

import dev.barid.platform.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import tools.jackson.databind.JsonNode;

/** The keys that {@code application.yaml} may hold. Spring ignores a misspelt one, and starts on the wrong database. */
final class SpringKeys {
    private static final List<String> OWN = List.of(
            "barid.public-url",
            "barid.encryption-key",
            "barid.broker.port",
            "barid.operators.user",
            "barid.operators.password",
            "barid.operators.role",
            "spring.artemis.broker-url",
            "spring.artemis.user",
            "spring.artemis.password");

    private final Set<ConfigurationPropertyName> values = new HashSet<>();
    private final Set<ConfigurationPropertyName> maps = new HashSet<>();

    SpringKeys() {
        OWN.forEach(key -> values.add(nameOf(key)));
        try {
            for (var metadata : new PathMatchingResourcePatternResolver()
                    .getResources("classpath*:META-INF/spring-configuration-metadata.json")) {
                for (JsonNode property :
                        Json.MAPPER.readTree(metadata.getContentAsByteArray()).path("properties")) {
                    boolean removed = property.path("deprecation")
                            .path("level")
                            .asString("")
                            .equals("error");
                    boolean open = property.path("type").asString("").matches("java\\.util\\.(Map|Properties|List).*");
                    if (!removed) {
                        (open ? maps : values).add(nameOf(property.path("name").asString()));
                    }
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean knows(String key) {
        ConfigurationPropertyName name = nameOf(key.replaceAll("\\[\\d+]", ""));
        return values.contains(name) || maps.contains(name) || maps.stream().anyMatch(map -> map.isAncestorOf(name));
    }

    private static ConfigurationPropertyName nameOf(String key) {
        return ConfigurationPropertyName.adapt(key, '.');
    }
}

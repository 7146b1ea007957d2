package dev.barid.app.settings;

import static java.util.stream.Collectors.toMap;

import dev.barid.infra.Json;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Parsers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.springframework.boot.context.properties.source.ConfigurationPropertyName;
import org.springframework.boot.convert.ApplicationConversionService;
import org.springframework.boot.logging.LogLevel;
import org.springframework.core.convert.ConversionException;
import org.springframework.core.io.support.PathMatchingResourcePatternResolver;
import org.springframework.util.unit.DataSize;
import tools.jackson.databind.JsonNode;

/** The keys that {@code application.yaml} may hold. Spring ignores a misspelt one, and starts on the wrong database. */
final class KnownSettings {
    private static final List<String> OWN = List.of(
            "barid.public-url",
            "barid.encryption-key",
            "barid.roles",
            "barid.alerts.webhook.url",
            "barid.alerts.webhook.secret",
            "barid.previous-encryption-key",
            "barid.drop.folder",
            "barid.drop.settle",
            "barid.retention.keep",
            "barid.retention.archive",
            "barid.broker.port",
            "barid.broker.address",
            "barid.operators.user",
            "barid.operators.password",
            "barid.operators.role",
            "barid.operators.tenants",
            "spring.artemis.broker-url",
            "spring.artemis.user",
            "spring.artemis.password");

    private static final Map<String, Class<?>> CHECKED_TYPES = Stream.<Class<?>>of(
                    Integer.class, Long.class, Boolean.class, Duration.class, DataSize.class)
            .collect(toMap(Class::getName, type -> type));

    private final Map<ConfigurationPropertyName, Class<?>> values = new HashMap<>();
    private final Set<ConfigurationPropertyName> maps = new HashSet<>();

    KnownSettings() {
        OWN.forEach(key -> values.put(nameOf(key), String.class));
        try {
            for (var metadata : new PathMatchingResourcePatternResolver()
                    .getResources("classpath*:META-INF/spring-configuration-metadata.json")) {
                for (JsonNode property :
                        Json.MAPPER.readTree(metadata.getContentAsByteArray()).path("properties")) {
                    add(property);
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void add(JsonNode property) {
        if (property.path("deprecation").path("level").asString("").equals("error")) {
            return;
        }
        ConfigurationPropertyName name = nameOf(property.path("name").asString());
        String type = property.path("type").asString("");
        if (type.matches("java\\.util\\.(Map|Properties|List).*")) {
            maps.add(name);
        } else {
            values.put(name, CHECKED_TYPES.getOrDefault(type, String.class));
        }
    }

    /** Returns a value that Spring could bind to the key, as far as that is known without it, or throws {@link BadValue}. */
    String checked(String key, String value) {
        // YAML reads an unquoted "off" as false, which Spring takes for that level.
        if (key.startsWith("logging.level.") && !value.equals("false")) {
            return Parsers.oneOf(LogLevel.class).apply(value).name();
        }
        Class<?> type = values.getOrDefault(nameOf(key), String.class);
        try {
            return String.valueOf(
                    ApplicationConversionService.getSharedInstance().convert(value, type));
        } catch (ConversionException e) {
            throw new BadValue("is not a valid " + type.getSimpleName());
        }
    }

    boolean knows(String key) {
        ConfigurationPropertyName name = nameOf(key.replaceAll("\\[\\d+]", ""));
        return values.containsKey(name) || maps.contains(name) || maps.stream().anyMatch(map -> map.isAncestorOf(name));
    }

    private static ConfigurationPropertyName nameOf(String key) {
        return ConfigurationPropertyName.adapt(key, '.');
    }
}

package dev.barid.cli;

import static java.util.Objects.requireNonNullElse;

import dev.barid.api.Operator;
import dev.barid.platform.Loopback;
import dev.barid.platform.Secret;
import dev.barid.platform.Vault;
import dev.barid.platform.database.DatabaseLogin;
import dev.barid.platform.embedded.BrokerLogin;
import dev.barid.platform.embedded.EmbeddedBroker;
import dev.barid.platform.input.BadValue;
import dev.barid.platform.input.ConfigFiles;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.util.PlaceholderResolutionException;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.StringNode;

/** Checks {@code application.yaml} as Spring will read it, without starting Spring. */
final class SettingsReader {
    private final ConfigFiles files;
    private final Path file;
    private final ConfigurableEnvironment environment;

    SettingsReader(ConfigFiles files, ConfigurableEnvironment environment) {
        this.files = files;
        this.file = files.home().settingsFile();
        this.environment = environment;
    }

    Optional<Settings> read() {
        // Our own reader goes first: its messages for broken YAML do not quote the file. Spring fills the placeholders.
        if (!files.isWellFormed(file)) {
            return Optional.empty();
        }
        try {
            ConfigDataEnvironmentPostProcessor.applyTo(environment);
            ConfigurationPropertySources.attach(environment);
            checkKeys();
        } catch (IOException | RuntimeException e) {
            files.fault(
                    file,
                    new Fault(
                            "",
                            "cannot be read: "
                                    + String.valueOf(e.getMessage())
                                            .lines()
                                            .findFirst()
                                            .orElse("")));
            return Optional.empty();
        }
        Settings settings = settings();
        if (settings.broker() == null) {
            checkBrokerConfig();
        }
        return Optional.of(settings);
    }

    private void checkKeys() throws IOException {
        var known = new SpringKeys();
        for (PropertySource<?> document : new YamlPropertySourceLoader().load("home", new FileSystemResource(file))) {
            for (String key : ((EnumerablePropertySource<?>) document).getPropertyNames()) {
                Field setting = setting(key);
                // A section with nothing in it is no key.
                if (!known.knows(key)
                        && !String.valueOf(document.getProperty(key)).isEmpty()) {
                    setting.fault("is unknown");
                }
            }
        }
    }

    private Settings settings() {
        int port = port("server.port");
        int managementPort = port("management.server.port");
        if (port == managementPort) {
            setting("management.server.port")
                    .fault("must differ from server.port, so that operators' calls are not public");
        }
        Field key = setting("barid.encryption-key");
        Field databaseUrl = setting("spring.datasource.url");
        if (databaseUrl.present() && !key.present()) {
            key.fault("is required with an outside database, as every node needs the same key");
        }
        return new Settings(
                port,
                managementPort,
                setting("barid.public-url").or(URI.create("http://" + Loopback.HOST + ":" + port), Values::baseUrl),
                operators(),
                key.optional(SettingsReader::encryptionKey).orElse(null),
                port("barid.broker.port"),
                databaseUrl
                        .optional(Values.matching(Pattern.compile("jdbc:postgresql:.*"), "a jdbc:postgresql: URL"))
                        .map(url -> new DatabaseLogin(
                                url, textOrNull("spring.datasource.username"), secret("spring.datasource.password")))
                        .orElse(null),
                setting("spring.artemis.broker-url")
                        .optional(Values::nonBlank)
                        .map(url -> new BrokerLogin(
                                url, textOrNull("spring.artemis.user"), secret("spring.artemis.password")))
                        .orElse(null));
    }

    private List<Operator> operators() {
        var operators = new ArrayList<Operator>();
        while (true) {
            String prefix = "barid.operators[" + operators.size() + "].";
            Field user = setting(prefix + "user");
            Field password = setting(prefix + "password");
            Field role = setting(prefix + "role");
            if (!user.present() && !password.present() && !role.present()) {
                return operators;
            }
            String name = user.text();
            if (operators.stream().anyMatch(other -> other.user().equals(name))) {
                user.fault("is listed twice");
            }
            operators.add(new Operator(
                    name,
                    new Secret(password.text()),
                    role.required().or(Operator.Role.SUPPORT, Values.oneOf(Operator.Role.class))));
        }
    }

    private void checkBrokerConfig() {
        try {
            EmbeddedBroker.configuration(files.home(), environment::resolveRequiredPlaceholders);
        } catch (Exception e) {
            if (Files.exists(files.home().brokerConfig())) {
                String reason = String.valueOf(
                        NestedExceptionUtils.getMostSpecificCause(e).getMessage());
                files.fault(
                        files.home().brokerConfig(),
                        new Fault("", reason.lines().findFirst().orElse("").replaceAll(" in value .*", "")));
            }
        }
    }

    private static Secret encryptionKey(String text) {
        try {
            if (Base64.getDecoder().decode(text).length == Vault.KEY_BYTES) {
                return new Secret(text);
            }
        } catch (IllegalArgumentException notBase64) {
            throw new BadValue("is not Base64");
        }
        throw new BadValue(
                "must be the Base64 of " + Vault.KEY_BYTES + " bytes, such as `openssl rand -base64 32` prints");
    }

    private int port(String key) {
        return setting(key).or(0, Values.integer(1, 65_535));
    }

    private @Nullable String textOrNull(String key) {
        return setting(key).optional(text -> text).orElse(null);
    }

    private Secret secret(String key) {
        return new Secret(requireNonNullElse(textOrNull(key), ""));
    }

    /** An empty value counts as left out, as {@code ${NAME:}} gives one. */
    private Field setting(String key) {
        Consumer<Fault> faults = fault -> files.fault(file, new Fault(key, fault.reason()));
        try {
            String value = environment.getProperty(key, "");
            return Field.root(value.isEmpty() ? MissingNode.getInstance() : StringNode.valueOf(value), faults);
        } catch (PlaceholderResolutionException e) {
            faults.accept(new Fault(
                    key,
                    "needs an environment variable: "
                            + String.valueOf(e.getMessage()).replaceAll("(?s) in value .*", "")));
            return Field.root(StringNode.valueOf("?"), faults);
        }
    }
}

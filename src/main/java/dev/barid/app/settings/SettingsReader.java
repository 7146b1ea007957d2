package dev.barid.app.settings;

import static java.util.Objects.requireNonNullElse;

import dev.barid.api.auth.Operator;
import dev.barid.catalog.CallbackSettings;
import dev.barid.infra.Home;
import dev.barid.infra.Json;
import dev.barid.infra.Loopback;
import dev.barid.infra.Secret;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.DatabaseLogin;
import dev.barid.infra.embedded.BrokerLogin;
import dev.barid.infra.embedded.EmbeddedBroker;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.ingress.file.drop.DropSettings;
import dev.barid.ratelimit.NodeRoles;
import dev.barid.retention.RetentionSettings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.config.ConfigDataEnvironmentPostProcessor;
import org.springframework.boot.context.properties.bind.Bindable;
import org.springframework.boot.context.properties.bind.Binder;
import org.springframework.boot.context.properties.source.ConfigurationPropertySources;
import org.springframework.boot.env.YamlPropertySourceLoader;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.env.ConfigurableEnvironment;
import org.springframework.core.env.EnumerablePropertySource;
import org.springframework.core.env.PropertySource;
import org.springframework.core.io.FileSystemResource;
import org.springframework.util.PlaceholderResolutionException;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Checks {@code application.yaml} as Spring will read it, without starting Spring. */
public final class SettingsReader {
    /** It becomes the host of the acceptor's URL. */
    private static final Pattern BROKER_ADDRESS = Pattern.compile("[A-Za-z0-9.-]+|\\[[0-9A-Fa-f:.]+]");

    private final ConfigFiles files;
    private final Path file;
    private final ConfigurableEnvironment environment;

    public SettingsReader(ConfigFiles files, ConfigurableEnvironment environment) {
        this.files = files;
        this.file = files.home().settingsFile();
        this.environment = environment;
    }

    public Optional<Settings> read() {
        // Our own reader goes first: its messages for broken YAML do not quote the file. Spring fills the placeholders.
        if (!files.isWellFormed(file)) {
            return Optional.empty();
        }
        try {
            ConfigDataEnvironmentPostProcessor.applyTo(environment);
            ConfigurationPropertySources.attach(environment);
            checkKeys();
        } catch (IOException | RuntimeException e) {
            files.reject(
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
        var known = new KnownSettings();
        for (PropertySource<?> document : new YamlPropertySourceLoader().load("home", new FileSystemResource(file))) {
            for (String key : ((EnumerablePropertySource<?>) document).getPropertyNames()) {
                Field setting = setting(key);
                Object written = document.getProperty(key);
                // A section with nothing in it is no key.
                if (!known.knows(key) && !String.valueOf(written).isEmpty()) {
                    setting.reject("is unknown");
                } else if (key.matches(".*(password|user|username)") && !(written instanceof CharSequence)) {
                    setting.reject("needs quotes, or YAML reads it as a number or a truth value and changes it");
                } else {
                    setting.optional(value -> known.checked(key, value));
                }
            }
        }
    }

    private Settings settings() {
        int port = port("server.port");
        int managementPort = port("management.server.port");
        if (port == managementPort) {
            setting("management.server.port")
                    .reject("must differ from server.port, so that operators' calls are not public");
        }
        int brokerPort = port("barid.broker.port");
        Field brokerUrl = setting("spring.artemis.broker-url");
        if (!brokerUrl.isPresent() && (brokerPort == port || brokerPort == managementPort)) {
            setting("barid.broker.port").reject("must differ from the HTTP ports");
        }
        setting("barid.broker.address")
                .required()
                .optional(Parsers.matching(BROKER_ADDRESS, "a host name or an address, such as 0.0.0.0 or \"[::]\""));
        Field key = setting("barid.encryption-key");
        Field databaseUrl = setting("spring.datasource.url");
        if (databaseUrl.isPresent() && !key.isPresent()) {
            key.reject("is required with an outside database, as every node needs the same key");
        }
        Field previousKey = setting("barid.previous-encryption-key");
        if (previousKey.isPresent() && !key.isPresent()) {
            previousKey.reject("needs barid.encryption-key, the key that follows it");
        }
        Home home = files.home();
        if (!key.isPresent()
                && Files.exists(home.data().resolve("postgres"))
                && Files.notExists(home.secretFile(HomeSecrets.ENCRYPTION_KEY))) {
            files.reject(
                    home.secretFile(HomeSecrets.ENCRYPTION_KEY),
                    new Fault("", "is missing, and the database in data/ cannot be read without it"));
        }
        return new Settings(
                port,
                managementPort,
                setting("barid.public-url")
                        .orElse(URI.create("http://" + Loopback.HOST + ":" + port), Parsers::baseUrl),
                operators(),
                key.optional(SettingsReader::encryptionKey).orElse(null),
                previousKey.optional(SettingsReader::encryptionKey).orElse(null),
                brokerPort,
                new DropSettings(
                        home.root().resolve(setting("barid.drop.folder").orElse("drop", Parsers::nonBlank)),
                        setting("barid.drop.settle").required().orElse(Duration.ZERO, Parsers.durationUpTo("1h"))),
                roles(brokerUrl.isPresent() && databaseUrl.isPresent()),
                alertWebhook(),
                RetentionSettings.read(setting("barid.retention.keep"), setting("barid.retention.archive"), home),
                databaseUrl
                        .optional(SettingsReader::databaseUrl)
                        .map(url -> new DatabaseLogin(
                                url, textOrNull("spring.datasource.username"), secret("spring.datasource.password")))
                        .orElse(null),
                brokerUrl
                        .optional(Parsers.matching(
                                Pattern.compile("\\(?tcp://[^\\s]+"), "a URL such as tcp://broker.internal:61616"))
                        .map(url -> new BrokerLogin(
                                url, textOrNull("spring.artemis.user"), secret("spring.artemis.password")))
                        .orElse(null));
    }

    private NodeRoles roles(boolean sharesServers) {
        Set<String> names = Binder.get(environment)
                .bind("barid.roles", Bindable.setOf(String.class))
                .orElseGet(Set::of);
        if (!NodeRoles.ALL.names().containsAll(names)) {
            setting("barid.roles").reject("must list some of " + String.join(", ", NodeRoles.ALL.names()));
        } else if (!names.isEmpty() && !sharesServers) {
            setting("barid.roles")
                    .reject("needs an outside database and broker, through which other nodes do the rest");
        }
        return names.isEmpty() ? NodeRoles.ALL : NodeRoles.named(names);
    }

    private @Nullable CallbackSettings alertWebhook() {
        String prefix = "barid.alerts.webhook.";
        ObjectNode given = Json.MAPPER.createObjectNode();
        for (String key : List.of("url", "secret")) {
            setting(prefix + key).optional(text -> text).ifPresent(text -> given.put(key, text));
        }
        return given.isEmpty()
                ? null
                : CallbackSettings.read(Field.root(
                        given, fault -> files.reject(file, new Fault(prefix + fault.field(), fault.reason()))));
    }

    private List<Operator> operators() {
        var operators = new ArrayList<Operator>();
        while (true) {
            String prefix = "barid.operators[" + operators.size() + "].";
            Field user = setting(prefix + "user");
            Field password = setting(prefix + "password");
            Field role = setting(prefix + "role");
            if (!user.isPresent() && !password.isPresent() && !role.isPresent()) {
                return operators;
            }
            String name = user.text();
            if (operators.stream().anyMatch(other -> other.user().equals(name))) {
                user.reject("is listed twice");
            }
            Operator.Role given = role.required().orElse(Operator.Role.SUPPORT, Parsers.oneOf(Operator.Role.class));
            Set<String> tenants = Binder.get(environment)
                    .bind(prefix + "tenants", Bindable.setOf(String.class))
                    .orElseGet(Set::of);
            if (tenants.isEmpty() == (given == Operator.Role.CAMPAIGNS)) {
                setting(prefix + "tenants").reject("is required for the role campaigns, and for no other");
            }
            operators.add(new Operator(name, new Secret(password.text()), given, tenants));
        }
    }

    private void checkBrokerConfig() {
        try {
            EmbeddedBroker.configuration(files.home(), environment::resolveRequiredPlaceholders);
        } catch (Exception e) {
            if (Files.exists(files.home().brokerConfig())) {
                String reason = String.valueOf(
                        NestedExceptionUtils.getMostSpecificCause(e).getMessage());
                files.reject(
                        files.home().brokerConfig(),
                        new Fault("", reason.lines().findFirst().orElse("").replaceAll(" in value .*", "")));
            }
        }
    }

    /** Checked here, as the driver's own message would quote it with any password in it. */
    private static String databaseUrl(String text) {
        try {
            DriverManager.getDriver(text);
            return text;
        } catch (SQLException unparsable) {
            throw new BadValue("must be a URL such as jdbc:postgresql://db.internal:5432/barid");
        }
    }

    static Secret encryptionKey(String text) {
        try {
            if (Base64.getDecoder().decode(text).length == FieldEncryptor.KEY_BYTES) {
                return new Secret(text);
            }
        } catch (IllegalArgumentException notBase64) {
            throw new BadValue("is not Base64");
        }
        throw new BadValue("must be the Base64 of " + FieldEncryptor.KEY_BYTES
                + " bytes, such as `openssl rand -base64 32` prints");
    }

    private int port(String key) {
        return setting(key).orElse(0, Parsers.integer(1, 65_535));
    }

    private @Nullable String textOrNull(String key) {
        return setting(key).optional(text -> text).orElse(null);
    }

    private Secret secret(String key) {
        return new Secret(requireNonNullElse(textOrNull(key), ""));
    }

    /** An empty value counts as left out, as {@code ${NAME:}} gives one. */
    private Field setting(String key) {
        Consumer<Fault> faults = fault -> files.reject(file, new Fault(key, fault.reason()));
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

package dev.barid.cli.remote;

import dev.barid.api.auth.Operator;
import dev.barid.app.HubUrlFile;
import dev.barid.cli.client.HubClient;
import dev.barid.infra.Secret;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options of the commands that call the management port. */
final class OperatorOptions {
    private static final String DEFAULT_USER = "admin";

    @Option(
            names = "--management-url",
            paramLabel = "URL",
            order = 93,
            description = "Default: BARID_MANAGEMENT_URL, or the home's, or http://127.0.0.1:8081.")
    Optional<String> url = Optional.empty();

    @Option(names = "--operator", paramLabel = "NAME", order = 94, description = "Default: BARID_OPERATOR, or admin.")
    Optional<String> operator = Optional.empty();

    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            order = 95,
            description = "Holds the operator's password. Default: BARID_PASSWORD, or the one generated in the home.")
    Optional<Path> passwordFile = Optional.empty();

    HubClient connect(ProcessEnvironment environment, Optional<Path> home) {
        HubLocator locator =
                HubLocator.find(environment, home, url, "BARID_MANAGEMENT_URL", HubUrlFile.Urls::management);
        String user = operator.or(() -> environment.variable("BARID_OPERATOR")).orElse(DEFAULT_USER);
        Optional<String> generated =
                user.equals(DEFAULT_USER) ? Optional.of(Operator.ADMIN_PASSWORD) : Optional.empty();
        Secret password = locator.secret(passwordFile, "BARID_PASSWORD", generated, "Password of " + user)
                .orElseThrow(() -> CommandFailure.usage(
                        "Give the password of " + user + " in BARID_PASSWORD, or by --password-file."));
        return HubClient.operator(locator.url(), user, password);
    }
}

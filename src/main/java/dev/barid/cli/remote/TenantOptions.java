package dev.barid.cli.remote;

import dev.barid.app.HubUrlFile;
import dev.barid.app.home.StarterHome;
import dev.barid.cli.client.HubClient;
import dev.barid.infra.Secret;
import java.nio.file.Path;
import java.util.Optional;
import picocli.CommandLine.Option;

/** The options of the commands that call the API as a tenant. */
final class TenantOptions {
    @Option(
            names = "--url",
            paramLabel = "URL",
            order = 91,
            description = "The API. Default: BARID_URL, or the home's, or http://127.0.0.1:8080.")
    Optional<String> url = Optional.empty();

    @Option(
            names = "--api-key-file",
            paramLabel = "FILE",
            order = 92,
            description = "Holds the tenant's key. Default: BARID_API_KEY, or the key that `init` left in the home.")
    Optional<Path> keyFile = Optional.empty();

    HubClient connect(ProcessEnvironment environment, Optional<Path> home) {
        HubLocator locator = HubLocator.find(environment, home, url, "BARID_URL", HubUrlFile.Urls::api);
        Secret key = locator.secret(keyFile, "BARID_API_KEY", Optional.of(StarterHome.API_KEY), "API key")
                .orElseThrow(() ->
                        CommandFailure.usage("Give the tenant's API key in BARID_API_KEY, or by --api-key-file."));
        if (key.value().chars().anyMatch(Character::isISOControl)) {
            throw CommandFailure.usage("An API key is a single line of text.");
        }
        return HubClient.tenant(locator.url(), key);
    }
}

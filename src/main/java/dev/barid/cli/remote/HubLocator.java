package dev.barid.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.app.HubUrlFile;
import dev.barid.app.home.HomeFolder;
import dev.barid.infra.Home;
import dev.barid.infra.Secret;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/**
 * Finds the URL of one of a hub's ports, and the secret to log in with.
 *
 * @param home whose secrets may be used. The current folder's secrets are never sent to a URL that the user gave
 */
record HubLocator(ProcessEnvironment environment, URI url, Optional<Home> home) {
    private static final HubUrlFile.Urls DEFAULT_URLS =
            new HubUrlFile.Urls("http://127.0.0.1:8080", "http://127.0.0.1:8081");

    /** An option wins over an environment variable, which wins over the current folder. */
    static HubLocator find(
            ProcessEnvironment environment,
            Optional<Path> folder,
            Optional<String> option,
            String variable,
            Function<HubUrlFile.Urls, String> port) {
        Optional<Home> named = folder.map(Home::new);
        Optional<String> given = option.or(() -> named.isPresent() ? Optional.empty() : environment.variable(variable));
        if (given.isPresent()) {
            return new HubLocator(environment, parse(given.get()), named);
        }
        Optional<Home> home = named.or(() -> Optional.of(new Home(Path.of(""))).filter(HomeFolder::isComplete));
        return new HubLocator(
                environment, parse(port.apply(home.map(HubLocator::urlsIn).orElse(DEFAULT_URLS))), home);
    }

    private static HubUrlFile.Urls urlsIn(Home home) {
        HomeFolder.requireHome(home, CommandFailure::usage);
        try {
            return HubUrlFile.read(home)
                    .orElseThrow(() ->
                            new CommandFailure(ExitCode.UNAVAILABLE, "No hub is running in " + home.root() + "."));
        } catch (IOException e) {
            throw ProcessEnvironment.cannotRead(HubUrlFile.in(home), e);
        }
    }

    private static URI parse(String text) {
        // The message does not quote the URL, which may hold a password.
        CommandFailure wrong =
                CommandFailure.usage("The hub's URL must be like http://127.0.0.1:8080, with no login and no query.");
        try {
            var url = new URI(text.replaceFirst("/+$", ""));
            if (!text.matches("https?://[^@?#]+") || url.getHost() == null || url.getPort() > 65_535) {
                throw wrong;
            }
            return url;
        } catch (URISyntaxException e) {
            throw wrong;
        }
    }

    /** @param generated the file in the home's {@code secrets/} that may hold the secret */
    Optional<Secret> secret(Optional<Path> file, String variable, Optional<String> generated, String prompt) {
        return file.map(this::read)
                .or(() -> environment.variable(variable))
                .or(() -> home.flatMap(known -> generated.map(known::secretFile))
                        .filter(Files::isReadable)
                        .map(this::read))
                .or(() -> environment.askSecret(prompt))
                .map(HubLocator::readable);
    }

    /** Java puts U+FFFD for each byte that the locale's charset cannot decode. */
    private static Secret readable(String secret) {
        if (secret.contains("\uFFFD")) {
            throw CommandFailure.usage(
                    "The password or key could not be read as UTF-8. Set LC_ALL=C.UTF-8, or give it in a UTF-8 file.");
        }
        return new Secret(secret);
    }

    private String read(Path file) {
        return new String(environment.read(file), UTF_8)
                .replaceFirst("^\uFEFF", "")
                .strip();
    }
}

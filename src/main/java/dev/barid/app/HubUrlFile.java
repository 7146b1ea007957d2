package dev.barid.app;

import dev.barid.infra.Home;
import dev.barid.infra.Loopback;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.event.EventListener;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/**
 * Keeps a running hub's URLs in {@code data/hub.urls}, for the remote commands. The commands cannot go by the
 * settings, as the hub's environment may override the ports.
 */
@Component
public class HubUrlFile implements AutoCloseable {
    public record Urls(String api, String management) {}

    private final Home home;
    private final Environment environment;

    HubUrlFile(Home home, Environment environment) {
        this.home = home;
        this.environment = environment;
    }

    public static Path in(Home home) {
        return home.data().resolve("hub.urls");
    }

    /** Returns nothing if no hub is running in the home. */
    public static Optional<Urls> read(Home home) throws IOException {
        try {
            List<String> lines = Files.readAllLines(in(home));
            return lines.size() == 2 ? Optional.of(new Urls(lines.get(0), lines.get(1))) : Optional.empty();
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
    }

    @EventListener(ApplicationReadyEvent.class)
    void write() throws IOException {
        Files.write(in(home), List.of(localUrl("server"), localUrl("management.server")));
    }

    /** A server that listens on all addresses is called on loopback. */
    private String localUrl(String server) {
        String address = environment.getRequiredProperty(server + ".address");
        return url(
                address.matches("[0.:\\[\\]]*") ? Loopback.HOST : address,
                environment.getRequiredProperty(server + ".port"));
    }

    static String url(String host, String port) {
        return "http://" + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":" + port;
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(in(home));
    }
}

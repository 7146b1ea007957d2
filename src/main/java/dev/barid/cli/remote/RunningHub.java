package dev.barid.cli.remote;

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

/** Leaves a hub's URLs in its home while it runs. Its settings would not do: the environment can move its ports. */
@Component
class RunningHub implements AutoCloseable {
    record Urls(String api, String management) {
        static final Urls USUAL = new Urls("http://127.0.0.1:8080", "http://127.0.0.1:8081");

        static Optional<Urls> in(Home home) {
            try {
                List<String> lines = Files.readAllLines(file(home));
                return lines.size() == 2 ? Optional.of(new Urls(lines.get(0), lines.get(1))) : Optional.empty();
            } catch (NoSuchFileException e) {
                return Optional.empty();
            } catch (IOException e) {
                throw ProcessEnvironment.cannotRead(file(home), e);
            }
        }

        private static Path file(Home home) {
            return home.data().resolve("hub.urls");
        }
    }

    private final Home home;
    private final Environment environment;

    RunningHub(Home home, Environment environment) {
        this.home = home;
        this.environment = environment;
    }

    @EventListener(ApplicationReadyEvent.class)
    void leaveUrls() throws IOException {
        Files.write(Urls.file(home), List.of(urlOf("server"), urlOf("management.server")));
    }

    private String urlOf(String server) {
        String address = environment.getRequiredProperty(server + ".address");
        String host = address.matches("[0.:\\[\\]]*") ? Loopback.HOST : address;
        return "http://" + (host.contains(":") && !host.startsWith("[") ? "[" + host + "]" : host) + ":"
                + environment.getRequiredProperty(server + ".port");
    }

    @Override
    public void close() throws IOException {
        Files.deleteIfExists(Urls.file(home));
    }
}

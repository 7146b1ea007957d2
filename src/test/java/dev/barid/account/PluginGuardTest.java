package dev.barid.account;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import dev.barid.provider.spi.Provider;
import dev.barid.testing.Api;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHome;
import dev.barid.testing.TestHub;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;

@Tag("own-hub")
class PluginGuardTest {
    private static final String KEY = "very-secret-key";

    /** The last digit of the recipient, or the webhook's body, picks the fault. */
    private static final String SOURCE = """
            package com.example.faulty;

            import dev.barid.catalog.Channel;
            import dev.barid.infra.input.Field;
            import dev.barid.provider.spi.*;
            import dev.barid.provider.spi.message.*;
            import java.util.List;
            import java.util.Optional;

            public class FaultyProvider implements MessageProvider {
                public String kind() { return "faulty"; }

                public Channel channel(Field account) { return Channel.SMS; }

                public Adapter.Factory read(Field account) {
                    String key = account.at("api_key").text();
                    return context -> new Sender(key);
                }

                record Sender(String key) implements dev.barid.provider.support.BlockingSender, WebhookFormat {
                    public CallOutcome sendBlocking(OutboundMessage message, CallGate gate) {
                        if (message.to().endsWith("0")) fail("1");
                        if (!gate.awaitPermit()) return CallGate.WITHHELD;
                        fail(message.to());
                        return message.to().endsWith("3") ? null : new CallOutcome.Accepted("m1");
                    }

                    void fail(String choice) {
                        if (choice.endsWith("1")) throw new IllegalStateException(key, new java.io.IOException(key));
                        if (choice.endsWith("2")) new Library();
                    }

                    public Optional<WebhookFormat> webhook() { return Optional.of(this); }

                    public Signature verify(WebhookRequest request) {
                        if (request.text().startsWith("verify")) fail(request.text());
                        return Signature.VALID;
                    }

                    public List<ProviderEvent> read(WebhookRequest request) {
                        fail(request.text());
                        return List.of();
                    }

                    public void close() { fail("1"); }
                }
            }

            class Library {}
            """;

    @Test
    void aPlugInThatThrowsEndsItsWorkHonestlyFreesItsSlotAndLogsNoSecret(@TempDir Path folder) throws IOException {
        PluginJar plugin = PluginJar.compile(folder, Provider.class, "com.example.faulty.FaultyProvider", SOURCE);
        Files.delete(plugin.classes().resolve("com/example/faulty/Library.class"));
        var root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        var log = new ListAppender<ILoggingEvent>();
        log.list = new CopyOnWriteArrayList<>();
        log.start();
        try (var hub = new TestHub()) {
            plugin.writeTo(hub.home.root().resolve("plugins/faulty.jar"));
            new TestHome(hub.home)
                    .with(
                            "providers/faulty.yaml",
                            "{kind: faulty, from: Shop, priority: 0, limits: {in_flight: 1}, api_key: " + KEY + "}");
            hub.start();
            root.addAppender(log);

            for (String number : List.of("+447400123451", "+447400123452", "+447400123453")) {
                Sent sent = hub.as("shop").sendCode("plain", number);
                sent.awaitAttempts(1);
                assertThat(sent.delivery().path("state").asString()).as(number).isEqualTo("UNKNOWN");
            }
            Sent neverLeft = hub.as("shop").sendCode("plain", "+447400123450");
            neverLeft.awaitAttempts(1);
            assertThat(neverLeft.delivery().at("/attempts/0/outcome").asString())
                    .isEqualTo("unavailable");
            hub.as("shop").sendCode("plain", "+447400123459").await("PROVIDER_ACCEPTED");

            for (String body : List.of("verify1", "verify2", "read1", "read2")) {
                Api.Answer answer = hub.as("shop").unchecked("POST", "/webhooks/faulty", body);
                assertThat(answer.status()).as(body).isEqualTo(500);
                assertThat(answer.text()).contains("The hub failed").doesNotContain(KEY);
            }
            assertThat(hub.as("shop")
                            .unchecked("POST", "/webhooks/faulty", "fine")
                            .status())
                    .isEqualTo(200);
        } finally {
            root.detachAppender(log);
        }

        assertThat(log.list)
                .map(event ->
                        event.getFormattedMessage() + " " + ThrowableProxyUtil.asString(event.getThrowableProxy()))
                .noneMatch(line -> line.contains(KEY))
                .anySatisfy(line ->
                        assertThat(line).contains("The adapter of faulty", "threw java.io.IOException", "Sender.fail"))
                .anySatisfy(line -> assertThat(line).contains("could not be closed"));
    }
}

package dev.barid.provider.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpServer;
import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.provider.contract.TestAdapters;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.message.Attachment;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.testing.TestClock;
import dev.barid.testing.TestHome;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.camel.CamelContext;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Opens gateway accounts against a server that keeps each request and answers as it is told. */
abstract class GatewayFixtures {
    static final String PHONE = "+447400123456";
    static final AttemptId ATTEMPT = new AttemptId(UUID.fromString("019b7400-0000-7000-8000-000000000001"), 2);
    static final String PLAIN_REQUEST = "request: {json: {to: '{{to}}', text: '{{body}}', ref: '{{attempt_id}}'}}\n";

    record Request(String method, URI uri, Headers headers, String body) {}

    record Reply(int status, String body) {}

    private static CamelContext camel;

    @TempDir
    Path folder;

    final List<Request> requests = new CopyOnWriteArrayList<>();
    volatile Reply reply = new Reply(200, "");

    private final List<MessageSender> opened = new ArrayList<>();
    private HttpServer server;

    @BeforeAll
    static void startCamel() {
        camel = new DefaultCamelContext();
        camel.start();
    }

    @AfterAll
    static void stopCamel() {
        camel.stop();
    }

    @BeforeEach
    void startServer() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", exchange -> {
            requests.add(new Request(
                    exchange.getRequestMethod(),
                    exchange.getRequestURI(),
                    exchange.getRequestHeaders(),
                    new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
            byte[] body = reply.body().getBytes(UTF_8);
            exchange.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
            exchange.close();
        });
        server.start();
    }

    @AfterEach
    void stopServer() {
        opened.forEach(MessageSender::close);
        server.stop(0);
    }

    MessageSender open(String channel, String rest) {
        return open("kind: http\nchannel: " + channel + "\nbase_url: elsewhere\n" + rest);
    }

    /** The account calls this test's server, whatever its {@code base_url}. */
    MessageSender open(String file) {
        String baseUrl = "base_url: http://127.0.0.1:" + server.getAddress().getPort() + "/api";
        ConfigFiles files = TestHome.in(folder)
                .with("providers/tested.yaml", file.replaceAll("base_url: .*", baseUrl))
                .files();
        Account account = Accounts.read(files, Set.of()).all().get(0);
        assertThat(files.faults()).isEmpty();
        opened.add((MessageSender) TestAdapters.open(
                account,
                camel,
                URI.create("https://hub.example/webhooks/tested"),
                new TestClock(Instant.parse("2027-03-14T09:00:00Z"))));
        return opened.get(opened.size() - 1);
    }

    static OutboundMessage sms(String text) {
        return message(PHONE, new MessageContent(Map.of(MessagePart.BODY, text)), List.of(), null);
    }

    static OutboundMessage message(
            String to, MessageContent content, List<Attachment> attachments, URI unsubscribeUrl) {
        return new OutboundMessage(
                ATTEMPT,
                new RoutingAttributes("shop", TrafficClass.NORMAL, null),
                "hello@shop.example",
                to,
                content,
                attachments,
                Duration.ofSeconds(150),
                unsubscribeUrl,
                0);
    }

    Request onlyRequest() {
        assertThat(requests).hasSize(1);
        return requests.get(0);
    }
}

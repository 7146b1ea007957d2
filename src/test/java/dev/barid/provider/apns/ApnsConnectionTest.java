package dev.barid.provider.apns;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.Account;
import dev.barid.provider.contract.PushFixtures;
import dev.barid.provider.contract.TestAdapters;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.simulator.ServerIdentity;
import dev.barid.simulator.TestSimulator;
import dev.barid.testing.Ports;
import dev.barid.testing.TestClock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ApnsConnectionTest {
    private static final int REFUSED_STREAM = 7;
    private static final int INTERNAL_ERROR = 2;

    @TempDir
    Path folder;

    private final TestClock clock = new TestClock(Instant.parse("2026-01-02T03:04:05Z"));
    private final List<AutoCloseable> opened = new ArrayList<>();
    private TestSimulator simulator;
    private MessageSender adapter;

    @BeforeEach
    void startSimulator() throws IOException {
        simulator = TestSimulator.start(0, 0, clock);
        opened.add(simulator);
    }

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable each : opened) {
            each.close();
        }
    }

    @Test
    void aConnectionLastsForHoursAndItsTokenChangesNeitherTooSoonNorTooLate() {
        open(simulator.push().apnsUrl().toString(), "");

        for (int minutes : List.of(0, 39, 2, 19, 19, 61, 10, 600)) {
            clock.advance(Duration.ofMinutes(minutes));
            assertThat(send().join()).isEqualTo("accepted");
        }

        assertThat(simulator.apns().connections()).isEqualTo(1);
    }

    @Test
    void goAwayLeavesOnlyTheStreamsUpToItsLastInDoubt() throws Exception {
        RawHttp2Server server = openBare(100, "20s");
        var answered = send();
        int first = server.nextRequest();
        var unanswered = send();
        int second = server.nextRequest();
        var unprocessed = send();
        server.nextRequest();

        server.goAway(second);
        assertThat(unprocessed.join()).isEqualTo("unavailable not_processed");
        server.accept(first);
        assertThat(answered.join()).isEqualTo("accepted");
        server.hangUp();
        assertThat(unanswered.join()).isEqualTo("no_answer no_answer");

        var next = send();
        server.accept(server.nextRequest());
        assertThat(next.join()).isEqualTo("accepted");
        assertThat(server.connections()).isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource({REFUSED_STREAM + ", unavailable not_processed", INTERNAL_ERROR + ", no_answer no_answer"})
    void onlyARefusedStreamIsKnownNotToHaveBeenProcessed(int errorCode, String outcome) throws Exception {
        RawHttp2Server server = openBare(100, "20s");
        var call = send();

        server.reset(server.nextRequest(), errorCode);

        assertThat(call.join()).isEqualTo(outcome);
        assertThat(server.hasRequests()).isFalse();
    }

    @Test
    void aResetStreamFailsNoCallThatWaitsBehindIt() throws Exception {
        RawHttp2Server server = openBare(1, "20s");
        var first = send();
        var second = send();

        server.reset(server.nextRequest(), 7);
        first.join();

        server.nextRequest();
        assertThat(second).isNotDone();
    }

    @Test
    void aRequestWaitsForTheOneStreamThatANewConnectionAllows() throws Exception {
        RawHttp2Server server = openBare(1, "20s");
        var first = send();
        int stream = server.nextRequest();
        var asked = new AtomicBoolean();
        var second = send(() -> CompletableFuture.completedFuture(!asked.getAndSet(true)));
        // The event loop takes calls in order, so the second is waiting once a later one has been refused.
        open("http://127.0.0.1:" + Ports.reserve(), "");
        assertThat(send().join()).isEqualTo("unavailable no_connection");
        assertThat(asked).isFalse();

        server.accept(stream);
        server.accept(server.nextRequest());

        assertThat(List.of(first.join(), second.join())).containsOnly("accepted");
    }

    @Test
    void aServerThatNeverSpeaksHttp2CostsNoPush() throws Exception {
        try (var silent = new ServerSocket(0, 8, InetAddress.getLoopbackAddress())) {
            open("http://127.0.0.1:" + silent.getLocalPort(), "timeout: 1s");

            assertThat(send().join()).isEqualTo("unavailable no_connection");
        }
    }

    @Test
    void aRequestThatNeverGotAStreamIsKnownNotToHaveLeft() throws Exception {
        RawHttp2Server server = openBare(1, "2s");
        var first = send();
        server.nextRequest();

        assertThat(send().join()).isEqualTo("unavailable not_processed");

        assertThat(first.join()).isEqualTo("no_answer no_answer");
        assertThat(server.hasRequests()).isFalse();
    }

    @Test
    void aQuietConnectionThatHasDiedIsReplacedBeforeAPushIsWrittenToIt() throws Exception {
        RawHttp2Server server = openBare(100, "20s");
        var first = send();
        server.accept(server.nextRequest());
        assertThat(first.join()).isEqualTo("accepted");
        server.fallSilent();
        clock.advance(Duration.ofMinutes(10));

        var second = send();
        int stream = server.nextRequest();

        assertThat(server.connections()).isEqualTo(2);
        server.accept(stream);
        assertThat(second.join()).isEqualTo("accepted");
    }

    @Test
    void overTlsACertificateMustBeTrustedAndForThatName() throws Exception {
        var identity = ServerIdentity.forName(folder, "ip:127.0.0.1");
        var secure = TestSimulator.start(0, 0, clock, identity.context());
        opened.add(secure);
        int port = secure.push().apnsUrl().getPort();
        String trust = "trusted_certificates: |\n" + identity.certificatePem().indent(2);

        open("https://127.0.0.1:" + port, trust);
        assertThat(send().join()).isEqualTo("accepted");
        open("https://127.0.0.1:" + port, "");
        assertThat(send().join()).isEqualTo("unavailable tls_failed");
        open("https://localhost:" + port, trust);
        assertThat(send().join()).isEqualTo("unavailable tls_failed");
    }

    private RawHttp2Server openBare(int mostStreams, String timeout) throws IOException {
        var server = new RawHttp2Server(mostStreams);
        opened.add(server);
        open("http://127.0.0.1:" + server.port(), "timeout: " + timeout);
        return server;
    }

    private void open(String url, String moreKeys) {
        String file = simulator
                .push()
                .apnsAccountFile()
                .replace(simulator.push().apnsUrl().toString(), url);
        Account account = PushFixtures.account(folder, file + moreKeys);
        adapter = (MessageSender) TestAdapters.open(account, null, null, clock);
        opened.add(adapter);
    }

    private CompletableFuture<String> send() {
        return send(CallGate.OPEN);
    }

    private CompletableFuture<String> send(CallGate gate) {
        return adapter.send(List.of(PushFixtures.to(PushFixtures.APNS_TOKEN)), gate)
                .thenApply(outcomes -> PushFixtures.describe(outcomes.get(0)));
    }
}

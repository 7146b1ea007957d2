package dev.barid.provider.contract;

import static dev.barid.provider.contract.TestAdapters.sendOne;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.MessageContent;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Ids;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.provider.mailgun.MailgunSimulator;
import dev.barid.provider.postmark.PostmarkSimulator;
import dev.barid.provider.ses.SesSimulator;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.provider.support.CommonCodes;
import dev.barid.simulator.TestSimulator;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.ForcedOutcome;
import dev.barid.simulator.core.faults.ReceiptMode;
import dev.barid.simulator.core.message.HttpMessageSimulator;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.testing.Crowd;
import dev.barid.testing.Ports;
import dev.barid.testing.TestHome;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.apache.camel.component.http.HttpComponent;
import org.apache.camel.impl.DefaultCamelContext;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What every adapter must do, against its simulator over a socket. */
public abstract class AdapterContract {
    protected static final String AWKWARD_TEXT = "B&B O'Hara {{x}} ${x} <b> + 100% ж 😀";

    protected static TestSimulator simulator;
    private static CamelContext camel;

    @TempDir
    protected Path folder;

    protected MessageSender adapter;
    protected URI webhookUrl = URI.create("http://127.0.0.1:" + Ports.reserve() + "/webhooks/tested");

    private final List<MessageSender> opened = new ArrayList<>();
    private Account account;

    protected abstract MessageSimulator provider();

    /** The account's file, less its timeout, for a provider on these ports. */
    protected abstract String accountFile(int httpPort, int smtpPort);

    protected abstract String goodAddress();

    protected abstract MessageContent contentWith(String text);

    /** Where this kind of account classes an answer otherwise than most do: its own meaning, by the usual one. */
    protected Map<String, String> ownMeanings() {
        return Map.of();
    }

    /** False if the hub never sees the connection, and so can neither wait for it nor proxy it. */
    protected boolean ownsItsConnections() {
        return true;
    }

    /** For a provider on a port of its own: that port, unless the contract asks for a closed one. */
    protected static int portOr(int ownPort, int httpPort) {
        return httpPort == simulator.url().getPort() ? ownPort : httpPort;
    }

    @BeforeAll
    static void startSimulator() throws IOException {
        simulator = TestSimulator.startWith(
                new SesSimulator.Plugin(), new PostmarkSimulator.Plugin(), new MailgunSimulator.Plugin());
        camel = new DefaultCamelContext();
        // As in defaults.yaml.
        camel.getComponent("http", HttpComponent.class).setAutomaticRetriesDisabled(true);
        camel.start();
    }

    @AfterAll
    static void stopSimulator() {
        camel.stop();
        simulator.close();
    }

    @BeforeEach
    void openAdapter() {
        provider().reset();
        provider().setFaults(quiet());
        adapter = open(accountFile(), "20s");
    }

    @AfterEach
    void closeAdapters() {
        opened.forEach(MessageSender::close);
    }

    protected static Faults quiet() {
        return Faults.NONE.withReceipts(ReceiptMode.NONE);
    }

    protected final String accountFile() {
        return accountFile(simulator.url().getPort(), simulator.smtpPort());
    }

    protected final MessageSender open(String file, String timeout) {
        ConfigFiles files = TestHome.in(folder)
                .with("providers/tested.yaml", file + "timeout: " + timeout + "\n")
                .files();
        account = Accounts.read(files, Set.of("shop")).all().get(0);
        assertThat(files.faults()).isEmpty();
        opened.add((MessageSender) TestAdapters.open(account, camel, webhookUrl, Clock.systemUTC()));
        return opened.get(opened.size() - 1);
    }

    /** Calls the simulator, and takes it for a provider on the internet. */
    protected final MessageSender openAsIfRemote() {
        Adapter.Factory factory = ((Adapter.WithCallbacks) account.adapterFactory()).factory();
        var remote = new Account(
                account.name(),
                account.kind(),
                account.workKind(),
                account.serves(),
                account.maxTextLength(),
                account.senders(),
                account.priority(),
                account.timeout(),
                account.lookUpAfter(),
                account.observationWindow(),
                account.limits(),
                account.separateLimits(),
                account.proxy(),
                new Adapter.WithCallbacks(URI.create("https://api.provider.example"), factory));
        opened.add((MessageSender) TestAdapters.open(remote, camel, webhookUrl, Clock.systemUTC()));
        return opened.get(opened.size() - 1);
    }

    protected final OutboundMessage messageTo(String address) {
        return new OutboundMessage(
                new AttemptId(Ids.at(Instant.now()), 1),
                new RoutingAttributes("shop", TrafficClass.TRANSACTIONAL, null),
                account.senders().get(0).from(),
                address,
                contentWith(AWKWARD_TEXT),
                List.of(),
                Duration.ofMinutes(5),
                null,
                0);
    }

    /** {@code accepted}, or the name of the refusal or failure. */
    protected static String meaningOf(CallOutcome outcome) {
        if (outcome instanceof CallOutcome.Refused refused) {
            return EnumNames.of(refused.refusal());
        }
        return outcome instanceof CallOutcome.Failed failed ? EnumNames.of(failed.failure()) : "accepted";
    }

    @Test
    void aMessageArrivesOnceAsTypedAndItsIdComesBack() {
        CallOutcome outcome = sendOne(adapter, messageTo(goodAddress()));

        assertThat(provider().calls()).singleElement().satisfies(call -> {
            assertThat(call.to()).isEqualTo(goodAddress());
            assertThat(call.text().strip()).isEqualTo(AWKWARD_TEXT);
            assertThat(outcome).isEqualTo(new CallOutcome.Accepted(call.messageId()));
        });
    }

    @TestFactory
    Stream<DynamicTest> eachOutcomeIsAValueThatCostsOneRequestAndQuotesNoAddress() {
        return Stream.of(
                        entry(ForcedOutcome.INVALID_RECIPIENT, "invalid_address"),
                        entry(ForcedOutcome.REFUSED, "rejected"),
                        entry(ForcedOutcome.OPTED_OUT, "opted_out"),
                        entry(ForcedOutcome.THROTTLED, "throttled"),
                        entry(ForcedOutcome.UNAVAILABLE, "unavailable"),
                        entry(ForcedOutcome.SERVER_ERROR, "server_error"),
                        entry(ForcedOutcome.GATEWAY_TIMEOUT, "no_answer"),
                        entry(ForcedOutcome.ACCOUNT_INCIDENT, "(account|sender)_incident"),
                        entry(ForcedOutcome.ACCEPT_THEN_DROP, "no_answer"),
                        entry(ForcedOutcome.UNDELIVERED, "accepted"))
                .filter(row -> provider().canForce(row.getKey()))
                .map(row -> DynamicTest.dynamicTest(row.toString(), () -> {
                    String address = provider().recipientFor(row.getKey());

                    CallOutcome outcome = sendOne(adapter, messageTo(address));

                    assertThat(meaningOf(outcome)).matches(ownMeanings().getOrDefault(row.getValue(), row.getValue()));
                    assertThat(outcome.toString()).doesNotContain(address.replace("+", ""));
                    assertThat(outcome.errorCode()
                                    .filter(code -> adapter.explain(code)
                                            .or(() -> CommonCodes.explain(code))
                                            .isEmpty()))
                            .as("a code with no explanation")
                            .isEmpty();
                    assertThat(provider().callsTo(address)).hasSize(1);
                    assertThat(sendOne(adapter, messageTo(goodAddress())))
                            .as("the next call")
                            .isInstanceOf(CallOutcome.Accepted.class);
                }));
    }

    @Test
    void silenceAfterTheRequestLeftIsNoAnswerAndIsNotRepeated() {
        String address = provider().recipientFor(ForcedOutcome.ACCEPT_THEN_HANG);

        CallOutcome outcome = sendOne(open(accountFile(), "2s"), messageTo(address));

        assertThat(meaningOf(outcome)).isEqualTo("no_answer");
        assertThat(provider().calls()).extracting(MessageCall::accepted).containsExactly(true);
    }

    @Test
    void aGatewaysOwn503MayHaveBeenSentAndIsNotRepeated() {
        assumeTrue(provider() instanceof HttpMessageSimulator);
        provider().setFaults(quiet().withGatewayError(503));

        assertThat(meaningOf(sendOne(adapter, messageTo(goodAddress())))).isEqualTo("no_answer");
        assertThat(provider().calls()).hasSize(1);
    }

    @Test
    void noConnectionIsKnownNotToHaveBeenSentAndUsesNoPermit() {
        int closed = Ports.reserve();
        var asked = new AtomicBoolean();

        CallOutcome outcome = sendOne(
                open(accountFile(closed, closed), "20s"),
                messageTo(goodAddress()),
                () -> completedFuture(!asked.getAndSet(true)));

        assertThat(meaningOf(outcome)).isEqualTo("unavailable");
        assertThat(asked.get()).isEqualTo(!ownsItsConnections());
    }

    @Test
    void aCallGoesThroughTheAccountsProxyAndIsKnownNotToBeSentIfThatRefuses() throws IOException {
        assumeTrue(ownsItsConnections());
        try (var proxy = new TunnellingProxy()) {
            CallOutcome refused = sendOne(
                    open(accountFile() + "proxy: " + proxy.url("wrong") + "\n", "20s"), messageTo(goodAddress()));
            assertThat(meaningOf(refused)).isEqualTo("unavailable");
            assertThat(provider().calls()).isEmpty();

            CallOutcome passed = sendOne(
                    open(accountFile() + "proxy: " + proxy.url("right") + "\n", "20s"), messageTo(goodAddress()));

            assertThat(passed).isInstanceOf(CallOutcome.Accepted.class);
            assertThat(proxy.tunnels).isNotEmpty().allMatch(target -> target.startsWith("127.0.0.1:"));
        }
    }

    @Test
    void refusedCredentialsAreAnAccountIncident() {
        provider().setFaults(quiet().withRefusedLogin(true));

        assertThat(meaningOf(sendOne(adapter, messageTo(goodAddress()))))
                .isEqualTo(ownMeanings().getOrDefault("account_incident", "account_incident"));
    }

    @Test
    void nothingLeavesWithoutAPermit() {
        CallOutcome withheld = sendOne(adapter, messageTo(goodAddress()), () -> completedFuture(false));
        CallOutcome cleared = sendOne(adapter, messageTo(goodAddress()));

        assertThat(withheld).isEqualTo(CallGate.WITHHELD);
        assertThat(cleared).isInstanceOf(CallOutcome.Accepted.class);
        assertThat(provider().calls()).hasSize(1);
    }

    @Test
    void callsOneAfterAnotherShareAConnection() {
        for (int call = 0; call < 5; call++) {
            assertThat(sendOne(adapter, messageTo(goodAddress()))).isInstanceOf(CallOutcome.Accepted.class);
        }

        assertThat(provider().connections()).isEqualTo(1);
    }

    @Test
    void callsAtTheSameTimeAllArrive() {
        try (var callers = new Crowd(16)) {
            List<CallOutcome> outcomes = callers.run(() -> sendOne(adapter, messageTo(goodAddress())));

            List<String> ids =
                    provider().calls().stream().map(MessageCall::messageId).toList();
            assertThat(ids).hasSize(16).filteredOn(Objects::nonNull).doesNotHaveDuplicates();
            assertThat(outcomes)
                    .containsExactlyInAnyOrderElementsOf(
                            ids.stream().map(CallOutcome.Accepted::new).toList());
        }
    }
}

package dev.barid.cli.remote;

import dev.barid.account.Account;
import dev.barid.account.AdapterContext;
import dev.barid.account.TestMessages;
import dev.barid.app.home.ValidatedHome;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Home;
import dev.barid.infra.Json;
import dev.barid.infra.Loopback;
import dev.barid.infra.Secret;
import dev.barid.infra.StartupException;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.input.BadValue;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import java.net.URI;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.camel.impl.DefaultCamelContext;

/** Sends one message through an account of a home, outside any hub and its limits, and explains the answer. */
record TestSend(Home home, Map<String, String> variables) {

    ExitCode send(String name, String to, Printer printer) {
        ValidatedHome validated = read();
        Account account = validated
                .accounts()
                .named(name)
                .filter(TestMessages::canBeSentBy)
                .orElseThrow(() -> CommandFailure.usage(
                        "No file in providers/ is an account named " + name + " that sends messages."));
        if (account.kind().equals("camel")) {
            throw CommandFailure.usage("A Camel endpoint needs a running hub. Try it with barid send.");
        }
        CallOutcome outcome = call(account, messageTo(to, account));
        printer.printJson(Json.MAPPER
                .createObjectNode()
                .put("account", name)
                .put("outcome", outcome.label())
                .put("explanation", OutcomeTexts.explain(outcome)));
        printer.print(name + ": " + OutcomeTexts.explain(outcome));
        if (outcome instanceof CallOutcome.Accepted) {
            return ExitCode.DONE;
        }
        return outcome.failedAs(Failure::mayHaveBeenSent).isPresent() ? ExitCode.OPEN : ExitCode.FAILED;
    }

    private ValidatedHome read() {
        try {
            return ValidatedHome.read(home, variables);
        } catch (StartupException e) {
            throw CommandFailure.usage(String.valueOf(e.getMessage()));
        }
    }

    private static OutboundMessage messageTo(String typed, Account account) {
        try {
            String to = TestMessages.addressOf(typed, account);
            return TestMessages.to(to, account, "", TrafficClass.TRANSACTIONAL, Instant.now());
        } catch (BadValue e) {
            throw CommandFailure.usage("--to " + e.getMessage() + ".");
        }
    }

    /** A provider on the internet is asked for no receipt at a loopback address, and no hub would know the message. */
    private static CallOutcome call(Account account, OutboundMessage message) {
        var context = new AdapterContext(
                account,
                new DefaultCamelContext(),
                URI.create("http://" + Loopback.HOST + ":1/webhooks/" + account.name()),
                Clock.systemUTC(),
                new FieldEncryptor(Secret.randomBytes(FieldEncryptor.KEY_BYTES)));
        try (var sender = (MessageSender) account.adapterFactory().open(context)) {
            return sender.send(List.of(message), CallGate.OPEN).join().get(0);
        }
    }
}

package dev.barid.provider.smtp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.barid.infra.Secret;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.provider.contract.TestAdapters;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent.Receipt;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.smtp.SimulatedBounce;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BounceParserTest {
    private static final AttemptId ATTEMPT = new AttemptId(UUID.randomUUID(), 3);

    private final BounceTokens tokens = newTokens();
    private final String token = tokens.of(ATTEMPT);

    private static BounceTokens newTokens() {
        return new BounceTokens(TestAdapters.signer(new FieldEncryptor(Secret.randomBytes(FieldEncryptor.KEY_BYTES))));
    }

    private String report(String action, String status) {
        var mail = new MessageCall(
                Instant.EPOCH,
                "hello@shop.example",
                "sam@example.org",
                "",
                "",
                null,
                Map.of("envelope-from", "bounces+" + token + "@shop.example"),
                250,
                true,
                "<m1@shop.example>");
        return new String(SimulatedBounce.of(mail, action, status), UTF_8);
    }

    private List<Receipt> read(String source) {
        return BounceParser.eventsIn(source.getBytes(UTF_8), tokens).stream()
                .map(Receipt.class::cast)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            failed    | 5.1.1 5.1.2 5.1.3 5.1.6 5.1.10            | FAILED    | INVALID_ADDRESS
            failed    | 5.1.7 5.1.8                               | FAILED    | REJECTED
            failed    | 5.2.1                                     | FAILED    | SUSPECT_ADDRESS
            failed    | 4.2.2 5.2.2                               | FAILED    | UNREACHABLE
            failed    | 5.2.3 5.3.4 5.6.0                         | FAILED    | REJECTED
            failed    | 5.7.1 5.7.8 4.7.0 4.4.5 5.0.0 5.1.0 4.1.1 | FAILED    | REJECTED
            failed    | 4.4.7 5.4.7                               | FAILED    | EXPIRED_AT_PROVIDER
            expired   | 4.4.1 5.0.0                               | FAILED    | EXPIRED_AT_PROVIDER
            delayed   | 4.2.2 4.4.7                               | ACCEPTED  |
            relayed   | 2.0.0                                     | ACCEPTED  |
            expanded  | 2.0.0                                     | ACCEPTED  |
            delivered | 2.0.0                                     | DELIVERED |
            mislaid   | 5.1.1                                     | UNMAPPED  |
            """)
    void theActionDecidesAndTheStatusSaysWhy(
            String action, String statuses, ReceiptStatus receiptStatus, Refusal refusal) {
        assertThat(statuses.split(" "))
                .allSatisfy(status -> assertThat(read(report(action, status)))
                        .extracting(Receipt::attempt, Receipt::status, Receipt::refusal, Receipt::code)
                        .containsExactly(tuple(ATTEMPT, receiptStatus, refusal, status)));
    }

    @Test
    void serversSpellAReportInManyWays() {
        String usual = report("failed", "5.1.1");

        assertThat(List.of(
                        usual.replace(token, token.toUpperCase(Locale.ROOT)),
                        usual.replace("\r\n", "\n"),
                        usual.replace("Action: failed", "ACTION:\r\n Failed (for good)"),
                        usual.replace("Status: 5.1.1", "Status: 5.1.1 (unknown user)"),
                        usual.replace("Status: 5.1.1", "Status: 5.0.0"),
                        usual.replace("To: bounces+", "To: postmaster@shop.example\r\nDelivered-To: bounces+"),
                        usual.replace("+" + token, "")
                                .replace("Reporting-MTA", "Original-Envelope-Id: " + token + "\r\nReporting-MTA"),
                        usual.replace("message/delivery-status", "message/global-delivery-status"),
                        usual.replace("message/delivery-status", "text/plain")
                                .replace("report on your mail to sam@example.org.", "failure: 550 no such user"),
                        usual.replace("boundary=\"report\"", "boundary=wrong"),
                        usual.replace("+" + token, "")
                                .replace("Message-ID:", "X-Barid-Token: " + token + "\r\nMessage-ID:"),
                        "From: gateway@example.org\r\nTo: bounces+" + token + "@shop.example\r\n"
                                + "Content-Type: message/rfc822\r\n\r\n" + usual,
                        usual.replace("--report--\r\n", "cut off")))
                .allSatisfy(source -> assertThat(read(source))
                        .extracting(Receipt::attempt, Receipt::refusal)
                        .containsExactly(tuple(ATTEMPT, Refusal.INVALID_ADDRESS)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            5.0.0 | 550 <spam.block@example.org>: user unknown                       | INVALID_ADDRESS
            5.0.0 | 554 This user doesn't have a example.org account                 | INVALID_ADDRESS
            5.4.1 | 550 5.4.1 Recipient address rejected: Access denied              | INVALID_ADDRESS
            5.4.4 | Host or domain name not found                                    | INVALID_ADDRESS
            5.1.1 | 550 5.1.1 mailbox unavailable at 10.5.7.1                        | INVALID_ADDRESS
            5.0.0 | 550 mailbox unavailable                                          | SUSPECT_ADDRESS
            5.1.1 | 550 this account is suspended                                    | SUSPECT_ADDRESS
            4.1.1 | 450 4.1.1 user unknown                                           | SUSPECT_ADDRESS
            5.0.0 | 550 user unknown (in reply to end of DATA command)               | SUSPECT_ADDRESS
            5.1.1 | 550 your IP is on a blocklist                                    | REJECTED
            5.1.1 | 550 192.0.2.1 is listed in zen.spamhaus.org                      | REJECTED
            5.1.1 | 550 5.1.1 daily sending quota reached                            | REJECTED
            5.1.1 | 550 5.1.1 too many recipients this hour                          | REJECTED
            5.2.1 | 550 5.2.1 this user is receiving mail at too high a rate         | REJECTED
            5.1.1 | 550 5.7.1 no                                                     | REJECTED
            5.2.2 | 550 user unknown                                                 | UNREACHABLE
            5.0.0 | 550 <hello@shop.example>: Sender address rejected: user unknown  | REJECTED
            5.0.0 | 550 mailbox unavailable, for policy reasons                      | REJECTED
            5.0.0 | 554 no, says 5.1.1.20                                            | REJECTED
            """)
    void theServersWordsCountBesideTheStatusAndTwoCausesProveNothing(String status, String reply, Refusal refusal) {
        String source = report("failed", status).replaceFirst("smtp; .*\r\n.*", "smtp; " + reply);

        assertThat(read(source)).extracting(Receipt::refusal).containsExactly(refusal);
    }

    private String freeText(String from, String subject, String text) {
        return "From: %s\nTo: bounces+%s@shop.example\nSubject: %s\n\n%s\n".formatted(from, token, subject, text);
    }

    @Test
    void theSendersOwnWordsInABounceAreNotTheServers() {
        String ours = "Subject: Delivery is delayed: address not found";

        assertThat(read(freeText("MAILER-DAEMON", "failure notice", "Failed.\n" + ours + "\n550 no such user")))
                .extracting(Receipt::refusal)
                .containsExactly(Refusal.INVALID_ADDRESS);
        assertThat(read(freeText(
                        "MAILER-DAEMON", "failure notice", "Failed.\n" + ours + "\n\nReceived: by mx\n\nUnknown user")))
                .singleElement()
                .matches(receipt -> receipt.refusal() == Refusal.REJECTED)
                .matches(receipt -> !receipt.raw().contains("Unknown user"));
    }

    @Test
    void aDeadMailboxBeyondAForwardProvesNothingEvenIfTheServerKnowsOfNoForward() {
        String text = "<%s>: 550 no such user\n\nReceived: by mx\nTo: sam@example.org\nX-Barid-Token: " + token;

        assertThat(List.of("Sam@example.org", "old@example.net"))
                .flatMap(failed -> read(freeText("MAILER-DAEMON", "failure notice", text.formatted(failed))))
                .extracting("refusal")
                .containsExactly(Refusal.INVALID_ADDRESS, Refusal.UNREACHABLE);
        assertThat(read(freeText("MAILER-DAEMON", "failure notice", "kim (generated from sam): 550 no such user")))
                .extracting(Receipt::refusal)
                .containsExactly(Refusal.UNREACHABLE);
    }

    @Test
    void oneDeadMailboxBehindAnAliasProvesNothingOfTheAddress() {
        String two = report("failed", "5.1.1")
                .replace(
                        "Final-Recipient",
                        "Final-Recipient: rfc822; kim@example.org\r\nAction: relayed\r\nStatus: 2.0.0\r\n\r\nFinal-Recipient");

        assertThat(read(two)).extracting(Receipt::refusal).containsExactly(null, Refusal.UNREACHABLE);
    }

    @Test
    void knowingAnAttemptOrAnotherOnesTokenIsNotEnoughToForgeAReport() {
        String usual = report("failed", "5.1.1");
        String ofAnother = tokens.of(new AttemptId(ATTEMPT.work(), 4));

        assertThat(List.of(
                        newTokens().of(ATTEMPT),
                        token.substring(0, 32) + ofAnother.substring(32),
                        ATTEMPT.toString(),
                        ""))
                .allSatisfy(
                        forged -> assertThat(read(usual.replace(token, forged))).isEmpty());
    }

    @Test
    void whatIsNoReportSaysNothingEvenWithAGenuineToken() {
        String to = "To: bounces+" + token + "@shop.example\r\n";

        assertThat(List.of(
                        "",
                        to + "Subject: Out of office\r\n\r\nAction: failed\r\nStatus: 5.1.1\r\n",
                        to + "Content-Type: multipart/report; boundary=missing\r\n\r\nnothing",
                        to + "Content-Type: multipart/;;;\"\r\n\r\n\0",
                        report("failed", "5.1.1").replace("message/delivery-status", "text/plain")))
                .allSatisfy(source -> assertThat(read(source)).isEmpty());
    }

    @Test
    void aDeadForwardProvesNothingOfTheAddressAndAFloodOfRecipientsIsCutShort() {
        String usual = report("failed", "5.1.1");

        assertThat(read(usual.replace(
                        "Final-Recipient", "Original-Recipient: rfc822; team@example.org\r\nFinal-Recipient")))
                .extracting(Receipt::refusal)
                .containsExactly(Refusal.UNREACHABLE);
        assertThat(read(usual.replace("Final-Recipient", "Action: failed\r\n\r\n".repeat(5_000) + "Final-Recipient")))
                .hasSize(20)
                .allMatch(receipt -> receipt.raw().equals("Action: failed"));
    }
}

package dev.barid.operations;

import static java.util.Objects.requireNonNullElse;

import dev.barid.account.Account;
import dev.barid.account.TestMessages;
import dev.barid.infra.Ids;
import dev.barid.infra.db.Row;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.webhook.WebhookHandler;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps a day's test messages. It takes their receipts, which would otherwise match nothing and raise an alert. */
@Component
public class TestResultStore implements WebhookHandler {
    private static final Duration KEPT_FOR = Duration.ofDays(1);
    private static final int MAX_LISTED = 5;

    private record Sent(UUID id, @Nullable String messageId) {
        boolean isSubjectOf(ProviderEvent.Receipt receipt) {
            AttemptId attempt = receipt.attempt();
            return attempt == null
                    ? receipt.messageId().equals(messageId)
                    : attempt.work().equals(id);
        }
    }

    private final JdbcClient jdbc;
    private final Clock clock;

    TestResultStore(JdbcClient jdbc, Clock clock) {
        this.jdbc = jdbc;
        this.clock = clock;
    }

    /** Comes before the call, as a receipt can overtake the reply. */
    void add(UUID id, String account, String operator) {
        jdbc.sql("INSERT INTO test_message (id, account, operator, state) VALUES (?, ?, ?, 'UNKNOWN')")
                .params(id, account, operator)
                .update();
    }

    public void deleteOld() {
        jdbc.sql("DELETE FROM test_message WHERE id < ?").param(oldest()).update();
    }

    void recordReply(UUID id, CallOutcome outcome) {
        jdbc.sql("UPDATE test_message SET state = ?, code = ?, message_id = ? WHERE id = ? AND state = 'UNKNOWN'")
                .param(TestResult.stateAfter(outcome).name())
                .param(outcome.errorCode().orElse(null))
                .param(outcome instanceof CallOutcome.Accepted accepted ? accepted.messageId() : null)
                .param(id)
                .update();
    }

    /** Newest first. */
    public List<TestResult> latestOf(String account) {
        return jdbc.sql("SELECT * FROM test_message WHERE account = ? AND id > ? ORDER BY id DESC LIMIT ?")
                .params(account, oldest(), MAX_LISTED)
                .query(Row.mapper(row -> new TestResult(
                        row.id("id"),
                        row.text("operator"),
                        row.enumValue("state", TestResult.State.class),
                        row.textOrNull("code"))))
                .list();
    }

    @Override
    public List<ProviderEvent> store(Account account, List<ProviderEvent> events) {
        if (events.stream().noneMatch(TestResultStore::couldBeOfATest)) {
            return events;
        }
        List<Sent> tests = jdbc.sql("SELECT id, message_id FROM test_message WHERE account = ? AND id > ?")
                .params(account.name(), oldest())
                .query(Row.mapper(row -> new Sent(row.id("id"), row.textOrNull("message_id"))))
                .list();
        var left = new ArrayList<ProviderEvent>();
        for (ProviderEvent event : events) {
            if (event instanceof ProviderEvent.Receipt receipt) {
                tests.stream()
                        .filter(test -> test.isSubjectOf(receipt))
                        .findFirst()
                        .ifPresentOrElse(test -> recordReceipt(test.id(), receipt), () -> left.add(event));
            } else {
                left.add(event);
            }
        }
        return left;
    }

    private static boolean couldBeOfATest(ProviderEvent event) {
        return event instanceof ProviderEvent.Receipt receipt
                && (receipt.attempt() == null || receipt.attempt().number() == TestMessages.ATTEMPT_NUMBER);
    }

    private void recordReceipt(UUID id, ProviderEvent.Receipt receipt) {
        boolean failed = receipt.status() == ReceiptStatus.FAILED;
        if (failed || receipt.status() == ReceiptStatus.DELIVERED || receipt.status() == ReceiptStatus.READ) {
            jdbc.sql("UPDATE test_message SET state = ?, code = ? WHERE id = ?")
                    .param((failed ? TestResult.State.FAILED : TestResult.State.DELIVERED).name())
                    .param(failed ? requireNonNullElse(receipt.code(), receipt.providerStatus()) : null)
                    .param(id)
                    .update();
        }
    }

    private UUID oldest() {
        return Ids.lowerBound(clock.instant().minus(KEPT_FOR));
    }
}

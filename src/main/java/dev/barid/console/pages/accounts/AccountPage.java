package dev.barid.console.pages.accounts;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.TestMessages;
import dev.barid.account.health.AccountErrorStore;
import dev.barid.catalog.Channel;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.chart.ColumnChart;
import dev.barid.console.pages.overview.AccountConcerns;
import dev.barid.console.pages.overview.AccountRow;
import dev.barid.console.pages.overview.Concern;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Fact;
import dev.barid.console.view.ProviderCodes;
import dev.barid.infra.input.Problem;
import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Metric;
import dev.barid.infra.metrics.Readings;
import dev.barid.operations.AccountStatus;
import dev.barid.operations.AccountStatusReader;
import dev.barid.operations.PauseOperations;
import dev.barid.operations.TestResult;
import dev.barid.operations.TestResultStore;
import dev.barid.operations.TestSendOperation;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Failure;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** One account: what is wrong with it, its errors by code, its limits and its tests. */
@Component
class AccountPage implements ConsolePage {
    record ErrorRow(String sentence, String nextStep, AccountErrorStore.CodeCount counts) {}

    record TestRow(TestResult result, Badge badge, String sentence) {}

    record TestForm(String addressLabel, String example, Set<String> tenants) {}

    /**
     * @param asOf {@code now} at full precision, which the resume forms send back
     * @param feed the feed of its messages, or empty if it carries other work
     */
    record Model(
            String name,
            Instant now,
            String asOf,
            AccountRow row,
            List<Concern> concerns,
            String feed,
            List<ErrorRow> errors,
            List<Fact> limits,
            List<Fact> settings,
            List<TestRow> tests,
            @Nullable TestForm form) {
        boolean onItsPage() {
            return true;
        }
    }

    private final Accounts accounts;
    private final AccountStatusReader statuses;
    private final AccountConcerns concerns;
    private final PauseOperations pauses;
    private final AccountErrorStore errors;
    private final ProviderCodes codes;
    private final TestSendOperation testSend;
    private final TestResultStore tests;
    private final ClusterMetrics metrics;
    private final Clock clock;

    AccountPage(
            Accounts accounts,
            AccountStatusReader statuses,
            AccountConcerns concerns,
            PauseOperations pauses,
            AccountErrorStore errors,
            ProviderCodes codes,
            TestSendOperation testSend,
            TestResultStore tests,
            ClusterMetrics metrics,
            Clock clock) {
        this.accounts = accounts;
        this.statuses = statuses;
        this.concerns = concerns;
        this.pauses = pauses;
        this.errors = errors;
        this.codes = codes;
        this.testSend = testSend;
        this.tests = tests;
        this.metrics = metrics;
        this.clock = clock;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/accounts/{account}", request -> {
            Account account = accountOf(request);
            return request.page(Tab.OVERVIEW, account.name(), "account", modelOf(account, clock.instant()));
        });
        routes.post("/accounts/{account}/test", this::sendTest);
    }

    private Account accountOf(ConsoleRequest request) {
        return accounts.named(request.pathVariable("account")).orElseThrow(() -> Problem.notFound("account"));
    }

    private Model modelOf(Account account, Instant now) {
        String name = account.name();
        AccountStatus status = statuses.of(name);
        boolean carriesMessages = Stream.of(Channel.values())
                .anyMatch(channel -> channel.toString().equals(account.workKind()));
        return new Model(
                name,
                now,
                now.toString(),
                AccountRow.from(status, callsOf(name, AccountRow.RECENT), callsOf(name, ColumnChart.SPAN), now),
                concerns.onItsPage(status, pauses.list(), now),
                carriesMessages ? "/console/messages?provider=" + name : "",
                errors.of(name).stream()
                        .map(counts -> new ErrorRow(
                                codes.describe(name, counts.code()),
                                codes.nextStep(name, counts.code()).orElse(""),
                                counts))
                        .toList(),
                AccountFacts.limitsOf(account, status),
                AccountFacts.settingsOf(account, accounts.fileOf(name)),
                tests.latestOf(name).stream().map(test -> rowOf(name, test)).toList(),
                TestMessages.canBeSentBy(account) ? formOf(account) : null);
    }

    private Readings callsOf(String account, Duration span) {
        return metrics.last(span, Metric.CALLS).where(series -> series.account().equals(account));
    }

    private TestRow rowOf(String account, TestResult test) {
        Badge badge = switch (test.state()) {
            case UNKNOWN -> new Badge("No answer", Badge.Tone.WARN);
            case ACCEPTED -> new Badge("Sent", Badge.Tone.BUSY);
            case DELIVERED -> new Badge("Delivered", Badge.Tone.GOOD);
            case FAILED -> new Badge("Failed", Badge.Tone.BAD);
        };
        String code = test.code();
        return new TestRow(test, badge, code == null ? "" : codes.describe(account, code) + ".");
    }

    private TestForm formOf(Account account) {
        Set<String> tenants = testSend.tenantsOf(account);
        return switch (account.channel().addressKind()) {
            case PHONE -> new TestForm("Phone number", "+44…", tenants);
            case EMAIL -> new TestForm("E-mail address", "", tenants);
            case DEVICE, USER -> new TestForm("Device token", "", tenants);
            case DESTINATION ->
                new TestForm(
                        "Destination",
                        String.join(", ", new TreeSet<>(account.serves().apps())),
                        tenants);
        };
    }

    private ServerResponse sendTest(ConsoleRequest request) {
        Account account = accountOf(request);
        String name = account.name();
        CallOutcome outcome = testSend.send(account, request.fields("tenant", "to"), request.user());
        String doubt = outcome.failedAs(Failure::mayHaveBeenSent).isPresent() ? " The message may have been sent." : "";
        String sentence = outcome.errorCode()
                .map(code -> codes.describe(name, code) + "." + doubt
                        + codes.nextStep(name, code).map(step -> " " + step).orElse(""))
                .orElse(codes.providerOf(name) + " took the message. See whether it arrives.");
        var model = Map.of("sentence", sentence, "failed", outcome.errorCode().isPresent());
        return request.page(Tab.OVERVIEW, "Test of " + name, "account-test", model);
    }
}

package dev.barid.operations;

import dev.barid.account.Account;
import dev.barid.account.Adapters;
import dev.barid.account.RateLimiters;
import dev.barid.account.TestMessages;
import dev.barid.account.health.AccountHealth;
import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.ratelimit.NodeRoles;
import dev.barid.ratelimit.Permit;
import dev.barid.ratelimit.RateLimiter;
import java.time.Clock;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Sends one test message through one account, within its limits and with no failover or retry. */
@Component
public class TestSendOperation {
    private final Adapters adapters;
    private final AccountHealth health;
    private final Pauses pauses;
    private final RateLimiters rateLimiters;
    private final TestRecipients recipients;
    private final TestResultStore results;
    private final Catalog catalog;
    private final NodeRoles roles;
    private final AuditLog auditLog;
    private final Clock clock;

    TestSendOperation(
            Adapters adapters,
            AccountHealth health,
            Pauses pauses,
            RateLimiters rateLimiters,
            TestRecipients recipients,
            TestResultStore results,
            Catalog catalog,
            NodeRoles roles,
            AuditLog auditLog,
            Clock clock) {
        this.adapters = adapters;
        this.health = health;
        this.pauses = pauses;
        this.rateLimiters = rateLimiters;
        this.recipients = recipients;
        this.results = results;
        this.catalog = catalog;
        this.roles = roles;
        this.auditLog = auditLog;
        this.clock = clock;
    }

    /** The tenants in whose name the account can send. */
    public Set<String> tenantsOf(Account account) {
        return new TreeSet<>(account.serves().tenantsAmong(catalog.tenants().keySet()));
    }

    /**
     * @param request holds {@code tenant}, and the address as {@code to}
     * @throws Problem if nothing was sent
     */
    public CallOutcome send(Account account, JsonNode request, String operator) {
        if (!TestMessages.canBeSentBy(account)) {
            throw Problem.wrongState("This account sends no messages to people, so it cannot send a test.");
        }
        record Form(String tenant, String to) {}
        Form form = Problem.readOrThrow(
                request,
                fields -> new Form(
                        fields.at("tenant").text(Parsers.oneOf(tenantsOf(account))),
                        fields.at("to").text(typed -> TestMessages.addressOf(typed.strip(), account))));
        TrafficClass trafficClass = classFor(account);
        if (health.isPaused(account, form.tenant(), trafficClass, true)) {
            throw Problem.wrongState("An operator has paused this work, so no test was sent. Resume it first.");
        }
        OutboundMessage message = TestMessages.to(form.to(), account, form.tenant(), trafficClass, clock.instant());
        recipients
                .objectionTo(
                        message,
                        account.channel(),
                        catalog.tenant(form.tenant()).orElseThrow())
                .ifPresent(objection -> {
                    throw Problem.invalid("to", objection);
                });
        CallOutcome outcome = callWithinLimits(account, message, operator);
        if (outcome.equals(CallGate.WITHHELD)) {
            throw noRoom();
        }
        health.observeTest(account, new Pause.Scope(account.name(), form.tenant(), trafficClass), outcome);
        return outcome;
    }

    /** A class that the provider has refused comes first, as it may have a sender of its own. */
    private TrafficClass classFor(Account account) {
        Stream<TrafficClass> refused = pauses.all().stream()
                .filter(pause -> pause.isIncident()
                        && account.name().equals(pause.scope().account()))
                .flatMap(pause -> Stream.ofNullable(pause.scope().trafficClass()));
        Set<TrafficClass> served = account.serves().classes();
        return Stream.concat(refused, TrafficClass.OF_MESSAGES.stream())
                .filter(each -> (served.isEmpty() || served.contains(each)) && roles.sends(each))
                .findFirst()
                .orElseThrow(() -> Problem.wrongState(
                        "This node sends none of the account's work. Open the console of a node that does."));
    }

    private CallOutcome callWithinLimits(Account account, OutboundMessage message, String operator) {
        TrafficClass trafficClass = message.routing().trafficClass();
        RateLimiter limiter = rateLimiters.of(account, trafficClass);
        List<Permit> permits = limiter.acquire(trafficClass, 1, RateLimiter.PERMIT_TIMEOUT);
        if (permits.isEmpty()) {
            throw noRoom();
        }
        try {
            Permit permit = permits.get(0);
            UUID id = message.attempt().work();
            rateLimiters.charge(
                    account, permit, message.from(), account.channel().spec().unitsOf(message.content()));
            // The record comes first, so that nothing is ever sent without one.
            auditLog.record(
                    operator,
                    "test account",
                    account.name() + " as " + message.routing().tenant());
            results.add(id, account.name(), operator);
            CallOutcome outcome = adapters.senderOf(account)
                    .send(List.of(message), () -> limiter.take(permit, account.timeout()))
                    .join()
                    .get(0);
            limiter.observe(outcome);
            results.recordReply(id, outcome);
            return outcome;
        } finally {
            limiter.finish(permits);
        }
    }

    private static Problem noRoom() {
        return Problem.tooManyRequests(
                "The account's limits leave no room now, so no test was sent. Try again shortly.");
    }
}

package dev.barid.console.pages.accounts;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import dev.barid.account.Account;
import dev.barid.account.RoutingFilter;
import dev.barid.console.view.Fact;
import dev.barid.infra.input.Rate;
import dev.barid.operations.AccountStatus;
import dev.barid.ratelimit.AccountLimits;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An account's settings in words. It names no credential, and no address that could hold one. */
final class AccountFacts {
    private static final int MAX_NAMED = 10;

    private AccountFacts() {}

    static List<Fact> limitsOf(Account account, AccountStatus status) {
        AccountLimits limits = account.limits();
        Optional<Rate> slowestSender = account.senders().stream()
                .flatMap(sender -> Stream.ofNullable(sender.rate()))
                .min(comparing(Rate::perSecond));
        return Fact.list(
                new Fact("Calls", limits.rate()),
                new Fact("Calls at once", limits.inFlight()),
                new Fact("Allowances", limits.allowances().isEmpty() ? null : listed(limits.allowances())),
                new Fact("Allowance left", status.allowanceLeft()),
                new Fact(account.senders().size() > 1 ? "Slowest sender" : "Its sender", slowestSender.orElse(null)),
                new Fact("Shared as", limits.budget().equals(account.name()) ? null : limits.budget()),
                new Fact("Wait for an answer", account.timeout()));
    }

    static List<Fact> settingsOf(Account account, Optional<String> file) {
        RoutingFilter serves = account.serves();
        List<String> senders = account.senders().stream()
                .map(Account.Sender::from)
                .filter(from -> !from.isEmpty())
                .distinct()
                .toList();
        return Fact.list(
                new Fact("File", file.orElse("None: the hub makes this account itself")),
                new Fact("Kind", account.kind()),
                new Fact("Sends as", senders.isEmpty() ? null : listed(senders)),
                new Fact(
                        "Tenants",
                        file.isEmpty() ? null : serves.tenants().isEmpty() ? "All" : listed(serves.tenants())),
                new Fact("Classes", serves.classes().isEmpty() ? null : listed(serves.classes())),
                new Fact("Countries", serves.countries().isEmpty() ? null : listed(serves.countries())),
                new Fact("Types", serves.types().isEmpty() ? null : listed(serves.types())),
                new Fact(
                        "Priority",
                        file.map(any -> account.priority() + " (the lowest is tried first)")
                                .orElse(null)));
    }

    private static String listed(Collection<?> values) {
        String first =
                values.stream().map(Object::toString).sorted().limit(MAX_NAMED).collect(joining(", "));
        return values.size() > MAX_NAMED ? first + " and " + (values.size() - MAX_NAMED) + " more" : first;
    }
}

package dev.barid.account;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.EnumNames;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.ratelimit.AccountLimits;
import java.net.URI;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One file of {@code providers/}, or something of the hub's own that is called like one.
 *
 * @param workKind the kind of work that it takes: a channel, callbacks or tracking
 * @param maxTextLength of an SMS, in characters
 * @param senders the first that matches is used, and the last matches everything
 * @param lookUpAfter how long a final receipt may take before the provider is asked
 * @param observationWindow how long a final receipt is waited for at all
 * @param separateLimits the limits of classes that call endpoints which the provider counts apart
 */
public record Account(
        String name,
        String kind,
        String workKind,
        RoutingFilter serves,
        int maxTextLength,
        List<Sender> senders,
        int priority,
        Duration timeout,
        Duration lookUpAfter,
        Duration observationWindow,
        AccountLimits limits,
        Map<TrafficClass, AccountLimits> separateLimits,
        Adapter.Factory adapterFactory) {

    public record Sender(RoutingFilter filter, String from) {}

    public static Account builtIn(
            String name, String carries, Duration timeout, AccountLimits limits, Adapter.Factory adapter) {
        return new Account(
                name,
                carries,
                carries,
                RoutingFilter.ALL,
                Integer.MAX_VALUE,
                List.of(new Sender(RoutingFilter.ALL, "")),
                1,
                timeout,
                timeout,
                timeout,
                limits,
                Map.of(),
                adapter);
    }

    public AccountLimits limitsOf(TrafficClass trafficClass) {
        return separateLimits.getOrDefault(trafficClass, limits);
    }

    public List<AccountLimits> allLimits() {
        return Stream.concat(Stream.of(limits), separateLimits.values().stream())
                .toList();
    }

    /** For one that carries notifications. */
    public Channel channel() {
        return EnumNames.parse(Channel.class, workKind);
    }

    /** Whether it sends without asking for receipts, as its provider could not reach the hub at this address. */
    public boolean omitsCallbacks(URI hub) {
        return adapterFactory instanceof Adapter.WithCallbacks calling
                && !CallbackUrls.canCall(calling.provider(), hub);
    }

    public String senderFor(RoutingAttributes routing) {
        return senders.stream()
                .filter(sender -> sender.filter().matches(routing))
                .findFirst()
                .orElseThrow()
                .from();
    }

    /** Whether some of this tenant's messages go out from this sender. */
    public boolean sendsAs(String tenant, String from) {
        return sendsAs(tenant, TrafficClass.OF_MESSAGES, from);
    }

    public boolean sendsAs(String tenant, Collection<TrafficClass> classes, String from) {
        Stream<@Nullable String> countries = Stream.concat(
                Stream.of((String) null),
                Stream.concat(Stream.of(serves), senders.stream().map(Sender::filter))
                        .flatMap(filter -> filter.countries().stream()));
        return countries
                .flatMap(country ->
                        classes.stream().map(trafficClass -> new RoutingAttributes(tenant, trafficClass, country)))
                .anyMatch(
                        routing -> serves.matches(routing) && senderFor(routing).equals(from));
    }
}

package dev.barid.provider;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.platform.Names;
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
 * @param carries the kind of work that it takes: a channel, callbacks or tracking
 * @param longestText of an SMS, in characters
 * @param senders the first that matches is used, and the last matches everything
 * @param lookUpAfter how long a final receipt may take before the provider is asked
 * @param observationWindow how long a final receipt is waited for at all
 * @param apart the limits of classes that call endpoints which the provider counts apart
 */
public record Account(
        String name,
        String kind,
        String carries,
        Selector serves,
        int longestText,
        List<Sender> senders,
        int priority,
        Duration timeout,
        Duration lookUpAfter,
        Duration observationWindow,
        Limits limits,
        Map<TrafficClass, Limits> apart,
        Adapter.Factory adapter) {

    public record Sender(Selector selector, String from) {}

    public static Account builtIn(
            String name, String carries, Duration timeout, Limits limits, Adapter.Factory adapter) {
        return new Account(
                name,
                carries,
                carries,
                Selector.ALL,
                Integer.MAX_VALUE,
                List.of(new Sender(Selector.ALL, "")),
                1,
                timeout,
                timeout,
                timeout,
                limits,
                Map.of(),
                adapter);
    }

    public Limits limitsOf(TrafficClass trafficClass) {
        return apart.getOrDefault(trafficClass, limits);
    }

    public List<Limits> allLimits() {
        return Stream.concat(Stream.of(limits), apart.values().stream()).toList();
    }

    /** For one that carries notifications. */
    public Channel channel() {
        return Names.parse(Channel.class, carries);
    }

    /** Whether it sends without asking for receipts, as its provider could not reach the hub at this address. */
    public boolean omitsCallbacks(URI hub) {
        return adapter instanceof Adapter.WithCallbacks calling && !CallbackUrls.canCall(calling.provider(), hub);
    }

    public String senderFor(Traffic traffic) {
        return senders.stream()
                .filter(sender -> sender.selector().matches(traffic))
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
                Stream.concat(Stream.of(serves), senders.stream().map(Sender::selector))
                        .flatMap(selector -> selector.countries().stream()));
        return countries
                .flatMap(country -> classes.stream().map(trafficClass -> new Traffic(tenant, trafficClass, country)))
                .anyMatch(
                        traffic -> serves.matches(traffic) && senderFor(traffic).equals(from));
    }
}

package dev.barid.dispatch;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.TrafficClass;
import dev.barid.provider.Limits;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What one node does. Every node relays and releases, so work that it takes in reaches the others through the broker.
 *
 * @param api requests by HTTP, JMS and file, and recipients' pages
 * @param webhooks what providers tell the hub, mailboxes included
 * @param classes whose work it plans, sends and follows up
 */
public record Roles(boolean api, boolean webhooks, Set<TrafficClass> classes) {

    private static final String API = "api";
    private static final String WEBHOOKS = "webhooks";

    public static final Roles ALL = new Roles(true, true, Set.of(TrafficClass.values()));

    public static Roles named(Collection<String> names) {
        return new Roles(
                names.contains(API),
                names.contains(WEBHOOKS),
                Stream.of(TrafficClass.values())
                        .filter(trafficClass -> names.contains(trafficClass.toString()))
                        .collect(toSet()));
    }

    public List<String> names() {
        return Stream.of(
                        Stream.of(API).filter(any -> api),
                        Stream.of(WEBHOOKS).filter(any -> webhooks),
                        classes.stream().sorted().map(TrafficClass::toString))
                .flatMap(names -> names)
                .toList();
    }

    public boolean sends(TrafficClass trafficClass) {
        return classes.contains(trafficClass);
    }

    public boolean drawsOn(Limits limits) {
        return !Collections.disjoint(classes, limits.shares().keySet());
    }
}

package dev.barid.ratelimit;

import static java.util.stream.Collectors.toSet;

import dev.barid.catalog.TrafficClass;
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
public record NodeRoles(boolean api, boolean webhooks, Set<TrafficClass> classes) {

    private static final String API = "api";
    private static final String WEBHOOKS = "webhooks";

    public static final NodeRoles ALL = new NodeRoles(true, true, Set.of(TrafficClass.values()));

    public static NodeRoles named(Collection<String> names) {
        return new NodeRoles(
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

    public boolean usesLimits(AccountLimits limits) {
        return !Collections.disjoint(classes, limits.shares().keySet());
    }
}

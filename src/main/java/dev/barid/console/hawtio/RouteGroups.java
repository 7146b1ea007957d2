package dev.barid.console.hawtio;

import dev.barid.catalog.Channel;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Sorts the routes into the stages of a message's way, which Hawtio shows as folders. */
final class RouteGroups {
    private static final String OWN = "Your own";

    private record Stage(String name, Set<String> idPrefixes) {}

    private static final List<Stage> STAGES = List.of(
            new Stage("Accept", Set.of("api", "direct", "jms", "drop")),
            new Stage(
                    "Prepare",
                    Set.of(
                            "fanout",
                            "campaigns",
                            "slices",
                            "topics",
                            "schedules",
                            "runs",
                            "digests",
                            "order",
                            "control",
                            "run-control")),
            new Stage(
                    "Send",
                    Stream.concat(
                                    Stream.of("dispatch", "session"),
                                    Stream.of(Channel.values()).map(Channel::toString))
                            .collect(Collectors.toSet())),
            new Stage("Receipts", Set.of("webhooks", "receipts", "look-up", "bounces")),
            new Stage("Callbacks", Set.of("callback")),
            new Stage(
                    "Parcels",
                    Set.of("tracking", "register-shipments", "reconcile-parcels", "tracking-poll", "updates")));

    private RouteGroups() {}

    static String of(String routeId) {
        String prefix = StringUtils.substringBefore(routeId, '.');
        return STAGES.stream()
                .filter(stage -> stage.idPrefixes().contains(prefix))
                .map(Stage::name)
                .findFirst()
                .orElse(OWN);
    }
}

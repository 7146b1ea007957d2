package dev.barid.simulator.aftership;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** AfterShip's endpoints, each with its own limit of calls a second. */
enum AfterShipEndpoint {
    CREATE("POST trackings", 20),
    LIST("GET trackings", 6),
    GET("GET trackings/[^/]+", 5),
    DELETE("DELETE trackings/[^/]+", 5),
    RETRACK("POST trackings/[^/]+/retrack", 5),
    UNKNOWN("", 5);

    final int documentedLimit;
    private final Pattern methodAndPath;

    AfterShipEndpoint(String methodAndPath, int documentedLimit) {
        this.methodAndPath = Pattern.compile(methodAndPath);
        this.documentedLimit = documentedLimit;
    }

    static AfterShipEndpoint of(String method, String path) {
        return Stream.of(values())
                .filter(endpoint ->
                        endpoint.methodAndPath.matcher(method + " " + path).matches())
                .findFirst()
                .orElse(UNKNOWN);
    }

    /** The faults' rate limit applies to {@link #CREATE}. If it is set, the others get their documented limits. */
    int limitGiven(int rateLimit) {
        return rateLimit == 0 || this == CREATE ? rateLimit : documentedLimit;
    }
}

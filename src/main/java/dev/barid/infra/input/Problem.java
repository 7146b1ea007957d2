package dev.barid.infra.input;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import tools.jackson.databind.JsonNode;

/** Refuses a request before any of it is stored. The message never holds a value from the request. */
public final class Problem extends RuntimeException {
    private static final int MAX_FAULTS = 100;
    private static final Duration USUAL_WAIT = Duration.ofSeconds(1);

    /** The stable codes that callers see. */
    public enum Code {
        UNREADABLE(400),
        UNAUTHENTICATED(401),
        FORBIDDEN(403),
        BAD_SIGNATURE(403),
        NOT_FOUND(404),
        METHOD_NOT_ALLOWED(405),
        REQUEST_ID_REUSED(409),
        WRONG_STATE(409),
        REQUEST_TIMEOUT(408),
        TOO_LARGE(413),
        INVALID(422),
        TOO_MANY_REQUESTS(429),
        INTERNAL_ERROR(500),
        UNAVAILABLE(503);

        private final int status;

        Code(int status) {
            this.status = status;
        }

        public int status() {
            return status;
        }
    }

    private final Code code;
    private final transient List<Fault> faults;
    private final Duration retryAfter;

    public Problem(Code code, String detail) {
        this(code, detail, List.of(), Duration.ZERO);
    }

    private Problem(Code code, String detail, List<Fault> faults, Duration retryAfter) {
        super(detail, null, false, false);
        this.code = code;
        this.faults = faults;
        this.retryAfter = retryAfter;
    }

    public static Problem unavailable(String detail) {
        return unavailable(detail, USUAL_WAIT);
    }

    public static Problem unavailable(String detail, Duration retryAfter) {
        return new Problem(Code.UNAVAILABLE, detail, List.of(), retryAfter);
    }

    public static Problem tooManyRequests(String detail) {
        return tooManyRequests(detail, USUAL_WAIT);
    }

    public static Problem tooManyRequests(String detail, Duration retryAfter) {
        return new Problem(Code.TOO_MANY_REQUESTS, detail, List.of(), retryAfter);
    }

    public static Problem tooLarge(String detail) {
        return new Problem(Code.TOO_LARGE, detail);
    }

    public static Problem forbidden(String detail) {
        return new Problem(Code.FORBIDDEN, detail);
    }

    public static Problem internalError() {
        return new Problem(Code.INTERNAL_ERROR, "The hub failed, and has logged why.");
    }

    public static Problem notFound(String thing) {
        return new Problem(Code.NOT_FOUND, "There is no such " + thing + ".");
    }

    public static Problem wrongState(String detail) {
        return new Problem(Code.WRONG_STATE, detail);
    }

    public static Problem unreadable(String detail) {
        return new Problem(Code.UNREADABLE, detail);
    }

    public static Problem invalid(String field, String reason) {
        return invalid(List.of(new Fault(field, reason)));
    }

    public static Problem invalid(List<Fault> faults) {
        List<Fault> shown = faults.stream().distinct().limit(MAX_FAULTS).toList();
        return new Problem(Code.INVALID, shown.get(0) + (shown.size() > 1 ? " (and more)" : ""), shown, Duration.ZERO);
    }

    /** Reads a request's fields, and throws if any is invalid or unknown. */
    public static <T> T readOrThrow(JsonNode request, Function<Field, T> reader) {
        var faults = new ArrayList<Fault>();
        // A request can have a million faults. More are kept than are shown, as some may be duplicates.
        Field root = Field.root(request, fault -> {
            if (faults.size() < 10 * MAX_FAULTS) {
                faults.add(fault);
            }
        });
        T read = reader.apply(root);
        root.rejectUnknownKeys();
        if (!faults.isEmpty()) {
            throw invalid(faults);
        }
        return read;
    }

    /** The same problem, for a request that was the value of this key. */
    public Problem within(String key) {
        return faults.isEmpty()
                ? this
                : invalid(faults.stream()
                        .map(fault -> new Fault(key + "." + fault.field(), fault.reason()))
                        .toList());
    }

    public Code code() {
        return code;
    }

    public List<Fault> faults() {
        return faults;
    }

    /** Zero if trying again would not help. */
    public Duration retryAfter() {
        return retryAfter;
    }
}

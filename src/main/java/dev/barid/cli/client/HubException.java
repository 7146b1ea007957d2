package dev.barid.cli.client;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** A call to a hub that did not succeed. The message is a sentence for the user. */
public final class HubException extends RuntimeException {
    public enum Kind {
        /** The hub refused the request, and would refuse it again. */
        REFUSED,
        /** The request was not carried out, and may succeed later. */
        UNAVAILABLE,
        /** The request left, and the hub may or may not have carried it out. */
        UNKNOWN
    }

    private final Kind kind;
    private final transient JsonNode problem;

    HubException(Kind kind, String message) {
        this(kind, message, MissingNode.getInstance());
    }

    public HubException(Kind kind, String message, JsonNode problem) {
        super(message);
        this.kind = kind;
        this.problem = problem;
    }

    public Kind kind() {
        return kind;
    }

    /** The hub's error reply, or a missing node if there was none. */
    public JsonNode problem() {
        return problem;
    }
}

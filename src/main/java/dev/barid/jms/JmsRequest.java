package dev.barid.jms;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Caller;
import dev.barid.catalog.Tenant;
import dev.barid.platform.input.JsonBody;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.ProblemBody;
import jakarta.jms.Session;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One message on its way through a route. It is no record, so that no log or tracer prints what it holds. */
public final class JmsRequest {
    /** Bounds how long a stopping hub waits for a request that is itself waiting. */
    private static final long LONGEST_PAUSE_MILLIS = 1_000;

    private static final long SHORTEST_PAUSE_MILLIS = 10;

    /** What HTTP would have answered. */
    record Answer(int status, Object body, boolean refusesAny) {}

    private final Tenant tenant;
    private final String kind;
    private final Session session;
    private Envelope envelope = Envelope.BLANK;
    private JsonNode json = MissingNode.getInstance();
    private @Nullable Answer answer;
    private Duration retryAfter = Duration.ZERO;

    /** @param session whose commit acknowledges the message */
    JmsRequest(Tenant tenant, String kind, Session session) {
        this.tenant = tenant;
        this.kind = kind;
        this.session = session;
    }

    void setEnvelope(Envelope envelope) {
        this.envelope = envelope;
    }

    /** @throws Problem unless it is a JSON object */
    void setBody(byte[] body) {
        this.json = JsonBody.object(body);
    }

    void accept(Object acceptance, boolean refusesAny) {
        answer = new Answer(202, acceptance, refusesAny);
    }

    /** A problem that passes with time is no answer: nobody is there to send the request again. */
    void meet(Problem problem) {
        retryAfter = problem.retryAfter();
        if (retryAfter.isZero()) {
            answer = new Answer(problem.code().status(), ProblemBody.of(problem), true);
        }
    }

    public boolean isOfShipments() {
        return kind.equals(JmsShipments.KIND);
    }

    public boolean isUnanswered() {
        return answer == null;
    }

    public boolean isRefused() {
        return answer != null && answer.refusesAny();
    }

    public long getPauseMillis() {
        return isUnanswered()
                ? Math.max(SHORTEST_PAUSE_MILLIS, Math.min(retryAfter.toMillis(), LONGEST_PAUSE_MILLIS))
                : 0;
    }

    Caller caller() {
        return new Caller(tenant, envelope.scopes());
    }

    TenantQueues queues() {
        return new TenantQueues(tenant.name());
    }

    Session session() {
        return session;
    }

    Envelope envelope() {
        return envelope;
    }

    JsonNode json() {
        return json;
    }

    Answer answer() {
        return requireNonNull(answer);
    }
}

package dev.barid.ingress.jms;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Caller;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Problem;
import dev.barid.infra.input.ProblemBody;
import jakarta.jms.Session;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One message on its way through a route. It is not a record, so that no log or tracer prints what it holds. */
public final class JmsRequest {
    /** Bounds how long a stopping hub waits for a request that is itself waiting. */
    private static final long MAX_PAUSE_MILLIS = 1_000;

    private static final long MIN_PAUSE_MILLIS = 10;

    /** What HTTP would have answered. */
    record Reply(int status, Object body, boolean refusesAny) {}

    private final Tenant tenant;
    private final String kind;
    private final Session session;
    private JmsHeaders headers = JmsHeaders.EMPTY;
    private JsonNode json = MissingNode.getInstance();
    private @Nullable Reply reply;
    private Duration retryAfter = Duration.ZERO;

    /** @param session the session whose commit acknowledges the message */
    JmsRequest(Tenant tenant, String kind, Session session) {
        this.tenant = tenant;
        this.kind = kind;
        this.session = session;
    }

    void setHeaders(JmsHeaders headers) {
        this.headers = headers;
    }

    /** @throws Problem unless the body is a JSON object */
    void setBody(byte[] body) {
        this.json = JsonBody.parseObject(body);
    }

    void accept(Object acceptance, boolean refusesAny) {
        reply = new Reply(202, acceptance, refusesAny);
    }

    /** A temporary problem gives no reply, so the route tries again: no producer is waiting to resend. */
    void fail(Problem problem) {
        retryAfter = problem.retryAfter();
        if (retryAfter.isZero()) {
            reply = new Reply(problem.code().status(), ProblemBody.of(problem), true);
        }
    }

    public boolean isOfShipments() {
        return kind.equals(TenantQueues.SHIPMENTS);
    }

    public boolean isUnanswered() {
        return reply == null;
    }

    public boolean isRefused() {
        return reply != null && reply.refusesAny();
    }

    public long getPauseMillis() {
        return isUnanswered() ? Math.max(MIN_PAUSE_MILLIS, Math.min(retryAfter.toMillis(), MAX_PAUSE_MILLIS)) : 0;
    }

    Caller caller() {
        return new Caller(tenant, headers.scopes());
    }

    TenantQueues queues() {
        return new TenantQueues(tenant.name());
    }

    Session session() {
        return session;
    }

    JmsHeaders headers() {
        return headers;
    }

    JsonNode json() {
        return json;
    }

    Reply reply() {
        return requireNonNull(reply);
    }
}

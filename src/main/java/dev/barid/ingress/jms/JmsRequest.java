package dev.barid.ingress.jms;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Caller;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Problem;
import dev.barid.infra.input.ProblemBody;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;

/** One message of a {@link JmsBatch}. It is not a record, so that no log or tracer prints what it holds. */
final class JmsRequest {
    /** What HTTP would have answered. */
    record Reply(int status, Object body, boolean refusesAny) {}

    private final Tenant tenant;
    private JmsHeaders headers = JmsHeaders.EMPTY;
    private JsonNode json = MissingNode.getInstance();
    private @Nullable Reply reply;
    private Duration retryAfter = Duration.ZERO;

    JmsRequest(Tenant tenant) {
        this.tenant = tenant;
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

    /** A temporary problem gives no reply, so the request is tried again: no producer is waiting to resend. */
    void fail(Problem problem) {
        retryAfter = problem.retryAfter();
        if (retryAfter.isZero()) {
            reply = new Reply(problem.code().status(), ProblemBody.of(problem), true);
        }
    }

    boolean isAnswered() {
        return reply != null;
    }

    boolean mustWait() {
        return !retryAfter.isZero();
    }

    Duration retryAfter() {
        return retryAfter;
    }

    Caller caller() {
        return new Caller(tenant, headers.scopes());
    }

    TenantQueues queues() {
        return new TenantQueues(tenant.name());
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

package dev.barid.ingress.jms;

import dev.barid.infra.Json;
import dev.barid.infra.alert.ProblemMapper;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Problem;
import dev.barid.notification.intake.NotificationIntake;
import dev.barid.notification.model.NotificationStore;
import java.time.Clock;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Passes the requests on {@code barid.in.<tenant>.notifications} down to {@link NotificationIntake}. */
@Component
public class JmsNotificationIntake {
    static final String KIND = "notifications";

    private static final String REQUEST_ID = "request_id";

    private final NotificationIntake intake;
    private final NotificationStore store;
    private final Database database;
    private final ProblemMapper failures;
    private final FieldEncryptor encryptor;
    private final Clock clock;

    JmsNotificationIntake(
            NotificationIntake intake,
            NotificationStore store,
            Database database,
            ProblemMapper failures,
            FieldEncryptor encryptor,
            Clock clock) {
        this.intake = intake;
        this.store = store;
        this.database = database;
        this.failures = failures;
        this.encryptor = encryptor;
        this.clock = clock;
    }

    public void tryToAccept(JmsRequest request) {
        try {
            JsonNode body = withRequestId(request);
            if (request.headers().hasExpiredBy(clock.instant()) && !isStored(request, body)) {
                throw Problem.invalid(List.of(new Fault("JMSExpiration", "passed before the request was accepted")));
            }
            request.accept(intake.accept(request.caller(), body), false);
        } catch (RuntimeException | VirtualMachineError failure) {
            request.fail(failures.toProblem("Accepting a JMS request", failure));
        }
    }

    /** Derives a request id, so that a message which is redelivered after its commit counts as a repeat. */
    private JsonNode withRequestId(JmsRequest request) {
        JsonNode body = request.json();
        if (body.hasNonNull(REQUEST_ID)) {
            return body;
        }
        String derived = encryptor.fingerprint(request.headers().identity() + " " + Json.text(body));
        return Json.MAPPER.createObjectNode().setAll((ObjectNode) body).put(REQUEST_ID, "jms-" + derived);
    }

    /** A stored request may expire before its redelivery. Its producer must not hear that nothing was sent. */
    private boolean isStored(JmsRequest request, JsonNode body) {
        String requestId = body.path(REQUEST_ID).asString("");
        return !requestId.contains("\0")
                && database.using(
                                Pool.INTAKE,
                                () -> store.findByRequestId(request.queues().tenant(), requestId))
                        .isPresent();
    }
}

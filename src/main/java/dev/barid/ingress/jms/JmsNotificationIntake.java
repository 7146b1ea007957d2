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

    /** A message comes again if the hub dies between its commit and its acknowledgement, and must then be a repeat. */
    private JsonNode withRequestId(JmsRequest request) {
        JsonNode body = request.json();
        if (body.hasNonNull(REQUEST_ID)) {
            return body;
        }
        String derived = encryptor.fingerprint(request.headers().identity() + " " + Json.text(body));
        return Json.MAPPER.createObjectNode().setAll((ObjectNode) body).put(REQUEST_ID, "jms-" + derived);
    }

    /** Such a repeat may have expired since, and its producer must not be told that nothing was sent. */
    private boolean isStored(JmsRequest request, JsonNode body) {
        String requestId = body.path(REQUEST_ID).asString("");
        return !requestId.contains("\0")
                && database.using(
                                Pool.INTAKE,
                                () -> store.findByRequestId(request.queues().tenant(), requestId))
                        .isPresent();
    }
}

package dev.barid.jms;

import dev.barid.notification.NotificationStore;
import dev.barid.notification.intake.Intake;
import dev.barid.platform.Json;
import dev.barid.platform.Vault;
import dev.barid.platform.alert.RequestFailures;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Problem;
import java.time.Clock;
import java.util.List;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Passes the requests on {@code barid.in.<tenant>.notifications} down to {@link Intake}. */
@Component
public class JmsNotifications {
    static final String KIND = "notifications";

    private static final String REQUEST_ID = "request_id";

    private final Intake intake;
    private final NotificationStore store;
    private final Database database;
    private final RequestFailures failures;
    private final Vault vault;
    private final Clock clock;

    JmsNotifications(
            Intake intake,
            NotificationStore store,
            Database database,
            RequestFailures failures,
            Vault vault,
            Clock clock) {
        this.intake = intake;
        this.store = store;
        this.database = database;
        this.failures = failures;
        this.vault = vault;
        this.clock = clock;
    }

    public void tryToAccept(JmsRequest request) {
        try {
            JsonNode body = withRequestId(request);
            if (request.envelope().hasExpiredBy(clock.instant()) && !isStored(request, body)) {
                throw Problem.invalid(List.of(new Fault("JMSExpiration", "passed before the request was accepted")));
            }
            request.accept(intake.accept(request.caller(), body), false);
        } catch (RuntimeException | VirtualMachineError failure) {
            request.meet(failures.explain("Accepting a JMS request", failure));
        }
    }

    /** A message comes again if the hub dies between its commit and its acknowledgement, and must then be a repeat. */
    private JsonNode withRequestId(JmsRequest request) {
        JsonNode body = request.json();
        if (body.hasNonNull(REQUEST_ID)) {
            return body;
        }
        String derived = vault.fingerprint(request.envelope().identity() + " " + Json.text(body));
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

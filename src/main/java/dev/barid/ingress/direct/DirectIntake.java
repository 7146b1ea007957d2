package dev.barid.ingress.direct;

import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.direct.Refused;
import dev.barid.direct.TryLater;
import dev.barid.infra.Json;
import dev.barid.infra.alert.ProblemMapper;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Problem;
import dev.barid.infra.memory.RequestMemory;
import dev.barid.notification.intake.NotificationIntake;
import java.io.IOException;
import java.util.Set;
import org.apache.camel.Exchange;
import org.apache.camel.Message;
import org.springframework.stereotype.Component;

/** Passes the requests of a home's own routes down to {@link NotificationIntake}. */
@Component
public class DirectIntake {
    private final Catalog catalog;
    private final NotificationIntake intake;
    private final ProblemMapper failures;
    private final RequestMemory memory;

    DirectIntake(Catalog catalog, NotificationIntake intake, ProblemMapper failures, RequestMemory memory) {
        this.catalog = catalog;
        this.intake = intake;
        this.failures = failures;
        this.memory = memory;
    }

    /** Replaces the body with what HTTP would answer, and leaves it as it was on a failure. */
    public void accept(Exchange exchange) {
        Message message = exchange.getMessage();
        NotificationIntake.Acceptance acceptance;
        try {
            var caller = new Caller(tenantOf(exchange), Set.of(ApiScope.SEND, ApiScope.CAMPAIGNS));
            byte[] body = DirectBodies.bytesOf(message);
            try (var reserved = memory.reserve(body)) {
                acceptance = intake.accept(caller, JsonBody.parseObject(body));
            }
        } catch (IOException | RuntimeException failure) {
            Problem problem = failures.toProblem("Accepting a request from a route", failure);
            throw problem.retryAfter().isZero() && problem.code() != Problem.Code.INTERNAL_ERROR
                    ? new Refused(problem)
                    : new TryLater(problem);
        }
        message.setHeader("BaridNotificationId", acceptance.notificationId().toString());
        message.setBody(Json.text(acceptance));
    }

    private Tenant tenantOf(Exchange exchange) {
        return DirectEndpoints.tenantOf(exchange)
                .flatMap(catalog::tenant)
                .orElseThrow(() -> Problem.notFound("tenant"));
    }
}

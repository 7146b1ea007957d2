package dev.barid.notification.intake;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Scope;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.outbox.Outbox;
import dev.barid.notification.Addressee;
import dev.barid.notification.Addressees;
import dev.barid.notification.Editions;
import dev.barid.notification.NotificationStore;
import dev.barid.notification.Origin;
import dev.barid.notification.Queues;
import dev.barid.platform.Ids;
import dev.barid.platform.Json;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Problem;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Accepts notifications. It needs only the database: a notification and its outbox entry commit together. */
@Component
public class Intake {
    public record Acceptance(UUID notificationId, Instant acceptedAt) {}

    private final SlowLane slowLane = new SlowLane();
    private final Catalog catalog;
    private final IntakeLimit limit;
    private final Editions editions;
    private final NotificationStore store;
    private final Outbox outbox;
    private final Database database;
    private final Vault vault;
    private final Clock clock;

    Intake(
            Catalog catalog,
            IntakeLimit limit,
            Editions editions,
            NotificationStore store,
            Outbox outbox,
            Database database,
            Vault vault,
            Clock clock) {
        this.catalog = catalog;
        this.limit = limit;
        this.editions = editions;
        this.store = store;
        this.outbox = outbox;
        this.database = database;
        this.vault = vault;
        this.clock = clock;
    }

    /** @throws Problem if it is refused */
    public Acceptance accept(Caller caller, JsonNode body) {
        try {
            NotificationType type = typeOf(caller, body);
            Tenant tenant = caller.tenant();
            limit.admit(tenant, type.rules().trafficClass());
            Supplier<NotificationRequest> check = () -> new RequestReader(tenant, type, clock.instant()).read(body);
            return type.rules().trafficClass() == TrafficClass.TRANSACTIONAL
                    ? store(Pool.URGENT_INTAKE, tenant, type, check.get(), body)
                    : slowLane.run(() -> store(Pool.INTAKE, tenant, type, slowLane.compute(check), body));
        } catch (Problem problem) {
            // A repeat gets its first answer although its expire_at has passed since, or the catalog has changed.
            String requestId = body.path("request_id").asString("");
            if (problem.code() != Problem.Code.INVALID || requestId.isEmpty() || requestId.contains("\0")) {
                throw problem;
            }
            return database.using(Pool.INTAKE, () -> repeatOf(caller.tenant(), requestId, hashOf(body)))
                    .orElseThrow(() -> problem);
        }
    }

    private NotificationType typeOf(Caller caller, JsonNode body) {
        String name = body.path("notification_type").asString("");
        NotificationType type = catalog.type(name)
                .orElseThrow(() -> Problem.invalid(List.of(
                        new Fault("notification_type", name.isEmpty() ? "is required" : "is not in the catalog"))));
        if (!caller.tenant().maySend(name)) {
            throw new Problem(Problem.Code.FORBIDDEN, "This tenant may not send " + name + ".");
        }
        caller.require(type.rules().trafficClass() == TrafficClass.BULK ? Scope.CAMPAIGNS : Scope.SEND);
        return type;
    }

    private Acceptance store(
            Pool pool, Tenant tenant, NotificationType type, NotificationRequest request, JsonNode body) {
        Instant now = clock.instant().truncatedTo(ChronoUnit.MILLIS);
        TrafficClass trafficClass = type.rules().trafficClass();
        String edition = database.using(pool, () -> editions.pin(request.edition()));
        var origin = new Origin(Ids.at(now), tenant.name(), trafficClass, edition, request.expiresAt());
        var notification = new NotificationStore.Notification(
                origin, type.name(), request.version(), request.requestId(), hashOf(body), now);
        Addressees addressees = withSecretsApart(type, request);
        return database.inTransaction(pool, () -> {
            if (!store.insert(notification, request.params().only(param -> !type.isSecret(param)), addressees)) {
                return repeatOf(tenant, requireNonNull(request.requestId()), notification.requestHash())
                        .orElseThrow(() -> new Problem(
                                Problem.Code.REQUEST_ID_REUSED,
                                "This request_id was used for a request with another body."));
            }
            outbox.add(
                    Queues.fanOut(trafficClass),
                    List.of(origin.notificationId()),
                    tenant.name(),
                    addressees.entries().size());
            return new Acceptance(origin.notificationId(), now);
        });
    }

    private static Addressees withSecretsApart(NotificationType type, NotificationRequest request) {
        return new Addressees(
                request.addressees().stream()
                        .map(whole -> new Addressees.Entry(
                                new Addressee(whole.contact(), whole.params().only(param -> !type.isSecret(param))),
                                whole.params().only(type::isSecret)))
                        .toList(),
                request.params().only(type::isSecret));
    }

    private Optional<Acceptance> repeatOf(Tenant tenant, String requestId, String requestHash) {
        return store.findByRequestId(tenant.name(), requestId)
                .filter(first -> first.requestHash().equals(requestHash))
                .map(first -> new Acceptance(first.origin().notificationId(), first.acceptedAt()));
    }

    private String hashOf(JsonNode body) {
        return vault.fingerprint(Json.text(body));
    }
}

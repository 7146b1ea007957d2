package dev.barid.notification.intake;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.ParamSpecs;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.notification.Addressees;
import dev.barid.notification.Attachments;
import dev.barid.notification.Control;
import dev.barid.notification.Editions;
import dev.barid.notification.NotificationStore;
import dev.barid.notification.Origin;
import dev.barid.notification.Trials;
import dev.barid.notification.audience.Audience;
import dev.barid.notification.campaign.Campaigns;
import dev.barid.notification.fanout.FanOut;
import dev.barid.platform.Ids;
import dev.barid.platform.Json;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Problem;
import dev.barid.policy.Schedule;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Accepts notifications. It needs only the database: a notification and what will send it commit together. */
@Component
public class Intake {
    public record Acceptance(UUID notificationId, Instant acceptedAt) {}

    /** @param check runs in the accepting transaction, and may refuse by throwing */
    public record DroppedFile(String name, Audience audience, boolean held, Runnable check) {}

    private final Catalog catalog;
    private final IntakeLimit limit;
    private final Editions editions;
    private final NotificationStore store;
    private final Attachments attachments;
    private final Campaigns campaigns;
    private final FanOut fanOut;
    private final SlowLane slowLane;
    private final SharedCommits sharedCommits;
    private final Trials trials;
    private final Database database;
    private final Vault vault;
    private final Clock clock;
    private final ConfigurationStatus configuration;

    Intake(
            Catalog catalog,
            IntakeLimit limit,
            Editions editions,
            NotificationStore store,
            Attachments attachments,
            Campaigns campaigns,
            FanOut fanOut,
            SlowLane slowLane,
            SharedCommits sharedCommits,
            Trials trials,
            Database database,
            Vault vault,
            Clock clock,
            ConfigurationStatus configuration) {
        this.configuration = configuration;
        this.catalog = catalog;
        this.limit = limit;
        this.editions = editions;
        this.store = store;
        this.attachments = attachments;
        this.campaigns = campaigns;
        this.fanOut = fanOut;
        this.slowLane = slowLane;
        this.sharedCommits = sharedCommits;
        this.trials = trials;
        this.database = database;
        this.vault = vault;
        this.clock = clock;
    }

    /** @throws Problem if it is refused */
    public Acceptance accept(Caller caller, JsonNode body) {
        try {
            NotificationType type = RequestReader.typeOf(catalog, caller, body);
            Tenant tenant = caller.tenant();
            limit.admit(tenant, type.rules().trafficClass());
            Supplier<NotificationRequest> check = () -> read(tenant, type, body, id -> campaigns.audience(tenant, id));
            return type.rules().trafficClass() == TrafficClass.TRANSACTIONAL
                    ? store(Pool.URGENT_INTAKE, tenant, check.get(), body, null)
                    : slowLane.run(() -> store(Pool.INTAKE, tenant, slowLane.compute(check), body, null));
        } catch (Problem problem) {
            // A repeat gets its first answer although its expire_at has passed since, or its type or audience is gone.
            String requestId = body.path("request_id").asString("");
            boolean mayHaveBeenValid =
                    problem.code() == Problem.Code.INVALID || problem.code() == Problem.Code.NOT_FOUND;
            Problem refusal = problem.code() == Problem.Code.INVALID || problem.code() == Problem.Code.FORBIDDEN
                    ? configuration.unlessStale(problem)
                    : problem;
            if (!mayHaveBeenValid || requestId.isEmpty() || requestId.contains("\0")) {
                throw refusal;
            }
            return database.using(Pool.INTAKE, () -> repeatOf(caller.tenant(), requestId, hashOf(body)))
                    .orElseThrow(() -> refusal);
        }
    }

    /** @throws Problem if it is refused */
    public Acceptance accept(Tenant tenant, NotificationType type, String requestId, DroppedFile file) {
        JsonNode body = Json.MAPPER.valueToTree(Map.of(
                "notification_type",
                type.name(),
                "request_id",
                requestId,
                "audience_id",
                file.audience().id()));
        return store(Pool.BACKGROUND, tenant, read(tenant, type, body, id -> file.audience()), body, file);
    }

    private NotificationRequest read(
            Tenant tenant, NotificationType type, JsonNode body, Function<UUID, Audience> audiences) {
        return new RequestReader(tenant, type, clock.instant().truncatedTo(ChronoUnit.MILLIS), trials, audiences)
                .read(body);
    }

    private Acceptance store(
            Pool pool, Tenant tenant, NotificationRequest request, JsonNode body, @Nullable DroppedFile file) {
        Schedule schedule = request.schedule();
        Instant now = schedule.from();
        SendingRules rules = request.edition().rules();
        ParamSpecs specs = request.edition().params();
        var origin = new Origin(
                Ids.at(now),
                tenant.name(),
                rules.trafficClass(),
                database.using(pool, () -> editions.pin(request.edition())),
                request.isCampaign(),
                schedule.expiryOf(requireNonNullElse(schedule.at(), now)));
        var notification = new NotificationStore.Notification(
                origin,
                rules.type(),
                request.version(),
                request.requestId(),
                hashOf(body),
                now,
                file != null && file.held() ? Control.HELD : Control.ACTIVE);
        var addressees =
                new Addressees(request.isCampaign() ? List.of() : request.members(), specs.secretOf(request.params()));
        NotificationStore.Fresh fresh = store.seal(notification, specs.openOf(request.params()), addressees);
        boolean plain = !request.isCampaign()
                && !rules.ordered()
                && request.attachments().isEmpty();
        int weight = FanOut.weightOf(fresh, request.members().size());
        if (plain && sharedCommits.tryToStore(pool, fresh, weight)) {
            return new Acceptance(origin.notificationId(), now);
        }
        return database.inTransaction(pool, () -> {
            if (!store.insert(fresh)) {
                return repeatOf(tenant, requireNonNull(request.requestId()), notification.requestHash())
                        .orElseThrow(() -> new Problem(
                                Problem.Code.REQUEST_ID_REUSED,
                                "This request_id was used for a request with another body."));
            }
            if (file != null) {
                file.check().run();
            }
            start(notification, tenant, request, weight, file == null ? null : file.name());
            return new Acceptance(origin.notificationId(), now);
        });
    }

    private void start(
            NotificationStore.Notification notification,
            Tenant tenant,
            NotificationRequest request,
            int weight,
            @Nullable String file) {
        Origin origin = notification.origin();

        attachments.add(origin.notificationId(), request.attachments());
        if (request.audience() != null) {
            campaigns.toAudience(notification, tenant, request.audience().id(), request.schedule(), file);
        } else if (request.isCampaign()) {
            campaigns.toMembers(notification, tenant, request.members(), request.schedule());
        } else {
            fanOut.start(origin, request.edition().rules(), weight);
        }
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

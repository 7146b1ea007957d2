package dev.barid.notification.intake;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.barid.audience.Audience;
import dev.barid.campaign.CampaignService;
import dev.barid.campaign.Schedule;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.delivery.fanout.FanOut;
import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Problem;
import dev.barid.notification.model.AttachmentStore;
import dev.barid.notification.model.ControlState;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.PendingRecipients;
import dev.barid.notification.model.RenderCheckFactory;
import dev.barid.notification.model.TypeSnapshotStore;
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

/** Accepts notifications. It needs only the database: a notification and its outbox entry commit together. */
@Component
public class NotificationIntake {
    public record Acceptance(UUID notificationId, Instant acceptedAt) {}

    /** @param check runs in the accepting transaction, and may refuse by throwing */
    public record DroppedFile(String name, Audience audience, boolean held, Runnable check) {}

    private final Catalog catalog;
    private final IntakeRateLimiter rateLimiter;
    private final TypeSnapshotStore snapshots;
    private final NotificationStore store;
    private final AttachmentStore attachments;
    private final CampaignService campaigns;
    private final FanOut fanOut;
    private final IntakeBulkhead bulkhead;
    private final IntakeGroupCommit groupCommit;
    private final RenderCheckFactory renderChecks;
    private final Database database;
    private final FieldEncryptor encryptor;
    private final Clock clock;
    private final ConfigurationStatus configuration;

    NotificationIntake(
            Catalog catalog,
            IntakeRateLimiter rateLimiter,
            TypeSnapshotStore snapshots,
            NotificationStore store,
            AttachmentStore attachments,
            CampaignService campaigns,
            FanOut fanOut,
            IntakeBulkhead bulkhead,
            IntakeGroupCommit groupCommit,
            RenderCheckFactory renderChecks,
            Database database,
            FieldEncryptor encryptor,
            Clock clock,
            ConfigurationStatus configuration) {
        this.configuration = configuration;
        this.catalog = catalog;
        this.rateLimiter = rateLimiter;
        this.snapshots = snapshots;
        this.store = store;
        this.attachments = attachments;
        this.campaigns = campaigns;
        this.fanOut = fanOut;
        this.bulkhead = bulkhead;
        this.groupCommit = groupCommit;
        this.renderChecks = renderChecks;
        this.database = database;
        this.encryptor = encryptor;
        this.clock = clock;
    }

    /** @throws Problem if it is refused */
    public Acceptance accept(Caller caller, JsonNode body) {
        try {
            NotificationType type = NotificationRequestReader.typeOf(catalog, caller, body);
            Tenant tenant = caller.tenant();
            rateLimiter.admit(tenant, type.rules().trafficClass());
            Supplier<NotificationRequest> check = () -> read(tenant, type, body, id -> campaigns.audience(tenant, id));
            return type.rules().trafficClass() == TrafficClass.TRANSACTIONAL
                    ? store(Pool.URGENT_INTAKE, tenant, check.get(), body, null)
                    : bulkhead.run(() -> store(Pool.INTAKE, tenant, bulkhead.compute(check), body, null));
        } catch (Problem problem) {
            // A retry gets the first answer, even if its expire_at has passed since, or its type or audience is gone.
            String requestId = body.path("request_id").asString("");
            boolean mayHaveBeenValid =
                    problem.code() == Problem.Code.INVALID || problem.code() == Problem.Code.NOT_FOUND;
            Problem refusal = problem.code() == Problem.Code.INVALID || problem.code() == Problem.Code.FORBIDDEN
                    ? configuration.retryableIfStale(problem)
                    : problem;
            if (!mayHaveBeenValid || requestId.isEmpty() || requestId.contains("\0")) {
                throw refusal;
            }
            return database.using(Pool.INTAKE, () -> earlierAcceptance(caller.tenant(), requestId, hashOf(body)))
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
        return new NotificationRequestReader(
                        tenant, type, clock.instant().truncatedTo(ChronoUnit.MILLIS), renderChecks, audiences)
                .read(body);
    }

    private Acceptance store(
            Pool pool, Tenant tenant, NotificationRequest request, JsonNode body, @Nullable DroppedFile file) {
        Schedule schedule = request.schedule();
        Instant now = schedule.from();
        SendingRules rules = request.snapshot().rules();
        ParamSpecs specs = request.snapshot().params();
        var header = new NotificationHeader(
                Ids.at(now),
                tenant.name(),
                rules.trafficClass(),
                database.using(pool, () -> snapshots.store(request.snapshot())),
                request.isCampaign(),
                schedule.expiryOf(requireNonNullElse(schedule.at(), now)));
        var notification = new NotificationStore.Notification(
                header,
                rules.type(),
                request.version(),
                request.requestId(),
                hashOf(body),
                now,
                file != null && file.held() ? ControlState.HELD : ControlState.ACTIVE);
        var addressees = new PendingRecipients(
                request.isCampaign() ? List.of() : request.members(), specs.secretOf(request.params()));
        NotificationStore.NewNotification encrypted =
                store.encrypt(notification, specs.nonSecretOf(request.params()), addressees);
        boolean canGroupCommit = !request.isCampaign()
                && !rules.ordered()
                && request.attachments().isEmpty();
        int weight = FanOut.weightOf(encrypted, request.members().size());
        if (canGroupCommit && groupCommit.tryToStore(pool, encrypted, weight)) {
            return new Acceptance(header.notificationId(), now);
        }
        return database.inTransaction(pool, () -> {
            if (!store.insert(encrypted)) {
                return earlierAcceptance(tenant, requireNonNull(request.requestId()), notification.requestHash())
                        .orElseThrow(() -> new Problem(
                                Problem.Code.REQUEST_ID_REUSED,
                                "This request_id was used for a request with another body."));
            }
            if (file != null) {
                file.check().run();
            }
            start(notification, tenant, request, weight, file == null ? null : file.name());
            return new Acceptance(header.notificationId(), now);
        });
    }

    private void start(
            NotificationStore.Notification notification,
            Tenant tenant,
            NotificationRequest request,
            int weight,
            @Nullable String file) {
        NotificationHeader header = notification.header();

        attachments.add(header.notificationId(), request.attachments());
        if (request.audience() != null) {
            campaigns.createForAudience(notification, tenant, request.audience().id(), request.schedule(), file);
        } else if (request.isCampaign()) {
            campaigns.createForMembers(notification, tenant, request.members(), request.schedule());
        } else {
            fanOut.start(header, request.snapshot().rules(), weight);
        }
    }

    private Optional<Acceptance> earlierAcceptance(Tenant tenant, String requestId, String requestHash) {
        return store.findByRequestId(tenant.name(), requestId)
                .filter(first -> first.requestHash().equals(requestHash))
                .map(first -> new Acceptance(first.header().notificationId(), first.acceptedAt()));
    }

    private String hashOf(JsonNode body) {
        return encryptor.fingerprint(Json.text(body));
    }
}

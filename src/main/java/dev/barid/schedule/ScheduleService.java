package dev.barid.schedule;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Cron;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.NamePage;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.notification.intake.NotificationRequest;
import dev.barid.notification.intake.NotificationRequestReader;
import dev.barid.notification.intake.NotificationWriter;
import dev.barid.notification.model.AudienceMember;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Puts, shows and deletes a tenant's recurring schedules. Each needs the scope that sending its type needs. */
@Component
public class ScheduleService {
    private static final String OWN_ZONES = "recipient";
    private static final String NOTIFICATION = "notification";

    /** The keys of a request that make sense only once, each with what to do without it. */
    private static final Map<String, String> ONE_OFF_KEYS = Map.of(
            "request_id", "each occurrence is sent once without it",
            "schedule_at", "the cron expression says when",
            "schedule_local", "the cron expression says when",
            "expire_at", "the type's ttl counts from each occurrence",
            "audience_id", "an audience is not kept for ever; use a topic",
            "attachments", "link to the files");

    public record Summary(
            String id,
            Cron cron,
            String timeZone,
            Instant nextAt,
            @Nullable UUID lastNotificationId,
            @Nullable String lastError) {
        static Summary of(RecurringSchedule schedule) {
            return new Summary(
                    schedule.name(),
                    schedule.cron(),
                    Objects.toString(schedule.zone(), OWN_ZONES),
                    schedule.nextAt(),
                    schedule.lastNotificationId(),
                    schedule.lastError());
        }
    }

    public record View(@JsonUnwrapped Summary summary, JsonNode notification) {}

    private record Timing(@Nullable Cron cron, @Nullable ZoneId zone) {}

    private final ScheduleStore store;
    private final NotificationRequestReader reader;
    private final NotificationWriter writer;
    private final ProfileStore profiles;
    private final OutboxEntries outbox;
    private final FieldEncryptor encryptor;
    private final Database database;
    private final Clock clock;

    ScheduleService(
            ScheduleStore store,
            NotificationRequestReader reader,
            NotificationWriter writer,
            ProfileStore profiles,
            OutboxEntries outbox,
            FieldEncryptor encryptor,
            Database database,
            Clock clock) {
        this.store = store;
        this.reader = reader;
        this.writer = writer;
        this.profiles = profiles;
        this.outbox = outbox;
        this.encryptor = encryptor;
        this.database = database;
        this.clock = clock;
    }

    /** @throws Problem if the request is refused */
    public View put(Caller caller, String name, JsonNode body) {
        Timing timing = Problem.readOrThrow(body, fields -> readTiming(fields, caller.tenant()));
        JsonNode notification = body.path(NOTIFICATION);
        NotificationRequest request = readNotification(caller, notification);
        return database.inTransaction(Pool.INTAKE, () -> {
            Tenant tenant = caller.tenant();
            Optional<RecurringSchedule> earlier = remove(caller, name);
            Cron cron = requireNonNull(timing.cron());
            Instant from = startOf(timing, earlier, clock.instant());
            UserDirectory directory = profiles.directoryOf(AudienceMember.usersAmong(tenant.name(), request.members()));
            UUID id = Ids.at(clock.instant());
            var schedule = new RecurringSchedule(
                    id,
                    tenant.name(),
                    name,
                    request.snapshot().rules().trafficClass(),
                    cron,
                    timing.zone(),
                    encryptor.encrypt(id, Json.text(notification)),
                    from,
                    ScheduleZones.next(cron, timing.zone(), from, tenant, request, directory),
                    earlier.map(RecurringSchedule::lastNotificationId).orElse(null),
                    null);
            store.write(List.of(schedule));
            outbox.addSharedTimers(List.of(schedule.timer()));
            return viewOf(schedule);
        });
    }

    /** Putting a schedule again neither repeats an occurrence nor loses one that is due at that moment. */
    private static Instant startOf(Timing timing, Optional<RecurringSchedule> earlier, Instant now) {
        return earlier.filter(same -> timing.equals(new Timing(same.cron(), same.zone())))
                .filter(same -> !same.nextAt().isAfter(now) || same.doneUntil().isAfter(now))
                .map(RecurringSchedule::doneUntil)
                .orElse(now);
    }

    private static Timing readTiming(Field fields, Tenant tenant) {
        Field notification = fields.at(NOTIFICATION).required();
        ONE_OFF_KEYS.forEach((key, instead) -> notification
                .at(key)
                .rejectIf(notification.node().hasNonNull(key), "cannot be part of a schedule: " + instead));
        Field zone = fields.at("time_zone");
        boolean ownZones = OWN_ZONES.equalsIgnoreCase(zone.node().asString(""));
        notification
                .at("key")
                .rejectIf(
                        ownZones && notification.node().hasNonNull("key"),
                        "cannot be given with time_zone recipient, as each zone's notification would cancel another's");
        return new Timing(
                fields.at("cron").required().orNull(Cron::parse),
                ownZones ? null : zone.orElse(tenant.timeZone(), Parsers::zone));
    }

    private NotificationRequest readNotification(Caller caller, JsonNode body) {
        try {
            NotificationRequest request = reader.read(caller.tenant(), reader.typeOf(caller, body), body, id -> {
                throw Problem.notFound("audience");
            });
            ParamSpecs specs = request.snapshot().params();
            if (specs.byName().keySet().stream().anyMatch(specs::isSecret)) {
                throw Problem.invalid(
                        "notification_type", "has a secret parameter, which a schedule would keep for ever");
            }
            database.using(Pool.INTAKE, () -> writer.withSmallTopicRead(caller.tenant(), request));
            return request;
        } catch (Problem problem) {
            throw problem.within(NOTIFICATION);
        }
    }

    public View find(Caller caller, String name) {
        RecurringSchedule schedule = database.using(
                        Pool.INTAKE, () -> store.find(caller.tenant().name(), name))
                .orElseThrow(() -> Problem.notFound("schedule"));
        caller.requireToSend(schedule.trafficClass());
        return database.using(Pool.INTAKE, () -> viewOf(schedule));
    }

    /** Only their ids and times, so the scope {@code read} is enough. */
    public NamePage<Summary> list(Tenant tenant, NamePage.Request page) {
        List<RecurringSchedule> rows =
                database.using(Pool.INTAKE, () -> store.ofTenant(tenant.name(), page.after(), page.rowsToRead()));
        return page.pageOf(rows.stream().map(Summary::of).toList(), Summary::id);
    }

    /** What it has already sent is not cancelled. */
    public void delete(Caller caller, String name) {
        database.runInTransaction(Pool.INTAKE, () -> remove(caller, name));
    }

    @CanIgnoreReturnValue
    private Optional<RecurringSchedule> remove(Caller caller, String name) {
        Optional<RecurringSchedule> found = store.lock(caller.tenant().name(), name);
        found.ifPresent(schedule -> {
            caller.requireToSend(schedule.trafficClass());
            store.remove(List.of(schedule.id()));
        });
        return found;
    }

    private View viewOf(RecurringSchedule schedule) {
        return new View(Summary.of(schedule), schedule.body(encryptor));
    }
}

package dev.barid.schedule;

import dev.barid.campaign.Occurrence;
import dev.barid.campaign.TopicSelection;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.ConfigurationStatus;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.input.Problem;
import dev.barid.infra.memory.Batches;
import dev.barid.notification.intake.NotificationRequest;
import dev.barid.notification.intake.NotificationRequestReader;
import dev.barid.notification.intake.NotificationWriter;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.ControlState;
import dev.barid.queue.Lane;
import dev.barid.queue.outbox.OutboxEntries;
import dev.barid.queue.outbox.OutboxHandler;
import dev.barid.recipient.Contact;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import dev.barid.recipient.erasure.ErasureFilter;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Sends the occurrences that are due. A notification commits with its schedule's next time, so a cluster sends it once. */
@Component
class ScheduleTimers implements OutboxHandler {
    /** How long a node with stale files leaves a request that it cannot read to the other nodes. */
    private static final Duration LEFT_TO_OTHERS = Duration.ofSeconds(5);

    private record Due(RecurringSchedule schedule, Tenant tenant, Duration ttl, NotificationRequest request) {}

    private final ScheduleStore store;
    private final NotificationRequestReader reader;
    private final NotificationWriter writer;
    private final ProfileStore profiles;
    private final ErasureFilter erasures;
    private final Catalog catalog;
    private final ConfigurationStatus configuration;
    private final OutboxEntries outbox;
    private final FieldEncryptor encryptor;
    private final Alerts alerts;
    private final Clock clock;

    ScheduleTimers(
            ScheduleStore store,
            NotificationRequestReader reader,
            NotificationWriter writer,
            ProfileStore profiles,
            ErasureFilter erasures,
            Catalog catalog,
            ConfigurationStatus configuration,
            OutboxEntries outbox,
            FieldEncryptor encryptor,
            Alerts alerts,
            Clock clock) {
        this.store = store;
        this.reader = reader;
        this.writer = writer;
        this.profiles = profiles;
        this.erasures = erasures;
        this.catalog = catalog;
        this.configuration = configuration;
        this.outbox = outbox;
        this.encryptor = encryptor;
        this.alerts = alerts;
        this.clock = clock;
    }

    @Override
    public List<Lane> lanes() {
        return TrafficClass.OF_MESSAGES.stream().map(RecurringSchedule::laneOf).toList();
    }

    @Override
    public String step() {
        return "send-occurrences";
    }

    @Override
    public void process(List<UUID> ids) {
        Batches.splitByBytes(
                        store.lock(ids), schedule -> schedule.notification().size())
                .forEach(this::sendDue);
    }

    private void sendDue(List<RecurringSchedule> locked) {
        Instant now = clock.instant();
        var updated = new ArrayList<RecurringSchedule>();
        var timers = new ArrayList<OutboxEntries.Timer>();
        var due = new ArrayList<Due>();
        for (RecurringSchedule schedule : locked) {
            try {
                if (schedule.nextAt().isAfter(now)) {
                    timers.add(schedule.timer());
                } else {
                    due.add(read(schedule));
                }
            } catch (Problem problem) {
                if (configuration.isStale()) {
                    timers.add(schedule.timerAt(now.plus(LEFT_TO_OTHERS)));
                } else {
                    updated.add(refused(schedule, problem, now));
                }
            }
        }

        UserDirectory directory = profiles.directoryOf(due.stream()
                .flatMap(each -> AudienceMember.usersAmong(
                        each.tenant().name(), each.request().members())));
        var drafts = new ArrayList<NotificationWriter.Draft>();
        for (Due each : due) {
            RecurringSchedule schedule = each.schedule();
            try {
                Optional<NotificationWriter.Draft> draft = requestFor(
                                each,
                                schedule.dueAt(now, each.ttl(), each.request().topic() != null),
                                directory)
                        .map(request -> writer.prepare(each.tenant(), request, "", ControlState.ACTIVE));
                draft.ifPresent(drafts::add);
                // A topic brings many recipients that its schedule's weight does not show.
                if (each.request().topic() != null) {
                    writer.insertAll(drafts);
                    drafts.clear();
                }
                boolean missed = draft.isEmpty() && !schedule.nextAt().isAfter(now.minus(each.ttl()));
                updated.add(schedule.after(
                        now,
                        ScheduleZones.next(
                                schedule.cron(), schedule.zone(), now, each.tenant(), each.request(), directory),
                        draft.map(NotificationWriter.Draft::id).orElse(null),
                        missed
                                ? "The occurrence at " + schedule.nextAt() + " was missed by more than its type's ttl."
                                : null));
            } catch (Problem problem) {
                updated.add(refused(schedule, problem, now));
            }
        }
        writer.insertAll(drafts);
        store.write(updated);
        updated.forEach(schedule -> timers.add(schedule.timer()));
        outbox.addSharedTimers(timers);
    }

    /** By the catalog as it is now, so each occurrence has the type's current steps and templates. */
    private Due read(RecurringSchedule schedule) {
        Tenant tenant = catalog.tenant(schedule.tenant()).orElseThrow(() -> Problem.notFound("tenant"));
        JsonNode body = schedule.body(encryptor);
        NotificationType type = reader.typeOf(new Caller(tenant, EnumSet.allOf(ApiScope.class)), body);
        return new Due(schedule, tenant, type.ttl(), reader.read(tenant, type, body, id -> {
            throw Problem.notFound("audience");
        }));
    }

    /** Empty if it is nobody's time. */
    private Optional<NotificationRequest> requestFor(Due due, Occurrence occurrence, UserDirectory directory) {
        ZoneId zone = due.schedule().zone();
        if (zone != null && !occurrence.isDueIn(zone)) {
            return Optional.empty();
        }
        NotificationRequest request = due.request();
        TopicSelection topic = request.topic();
        if (topic != null) {
            request =
                    writer.withSmallTopicRead(due.tenant(), request.to(zone == null ? topic.dueAt(occurrence) : topic));
        } else {
            Predicate<Contact> erased = erasures.awaitingErasureFrom(
                    due.schedule().id(),
                    due.tenant().name(),
                    request.members().stream().map(AudienceMember::contact).toList());
            request = request.to(request.members().stream()
                    .filter(member -> !erased.test(member.contact()))
                    .filter(member ->
                            zone != null || occurrence.isDueIn(ScheduleZones.zoneOf(member, due.tenant(), directory)))
                    .toList());
        }
        return Optional.of(request)
                .filter(any -> any.topic() != null || !any.members().isEmpty());
    }

    /** The schedule stays, and its next occurrence is tried as usual. */
    private RecurringSchedule refused(RecurringSchedule schedule, Problem problem, Instant now) {
        alerts.raise(
                Alert.Kind.SET_ASIDE,
                "schedules of " + schedule.tenant(),
                "The request of a schedule is no longer valid, and was not sent; its last_error says why");
        ZoneId zone = schedule.zone();
        Instant next = zone == null
                ? ScheduleZones.nextAnywhere(schedule.cron(), now)
                : schedule.cron().next(now, zone);
        return schedule.after(now, next, null, problem.getMessage());
    }
}

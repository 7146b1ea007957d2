package dev.barid.imports;

import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Params;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.notification.Member;
import dev.barid.notification.NotificationStore;
import dev.barid.notification.Trials;
import dev.barid.notification.audience.AudienceStore;
import dev.barid.notification.campaign.CampaignStore;
import dev.barid.notification.delivery.DeliveryStore;
import dev.barid.notification.intake.Intake;
import dev.barid.platform.Ids;
import dev.barid.platform.Json;
import dev.barid.platform.input.Fault;
import dev.barid.recipient.Contact;
import dev.barid.recipient.erasure.RecentErasures;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

/** Reads a dropped file of recipients, and accepts it as one notification. */
@Component
public class NotificationImport {
    /** Another node has accepted a file of this type meanwhile, so this one must be read again. */
    public static final class Overtaken extends RuntimeException {
        Overtaken() {
            super(null, null, false, false);
        }
    }

    private final Audiences audiences;
    private final AudienceStore audienceStore;
    private final CampaignStore campaigns;
    private final NotificationStore notifications;
    private final DeliveryStore deliveries;
    private final Intake intake;
    private final Trials trials;
    private final RecentErasures erasures;
    private final SecretColumns secrets;
    private final Clock clock;

    NotificationImport(
            Audiences audiences,
            AudienceStore audienceStore,
            CampaignStore campaigns,
            NotificationStore notifications,
            DeliveryStore deliveries,
            Intake intake,
            Trials trials,
            RecentErasures erasures,
            SecretColumns secrets,
            Clock clock) {
        this.secrets = secrets;
        this.erasures = erasures;
        this.audiences = audiences;
        this.audienceStore = audienceStore;
        this.campaigns = campaigns;
        this.notifications = notifications;
        this.deliveries = deliveries;
        this.intake = intake;
        this.trials = trials;
        this.clock = clock;
    }

    /** The notification that an earlier reading made, before a crash. */
    public Optional<UUID> acceptedAs(Tenant tenant, String requestId) {
        return notifications
                .findByRequestId(tenant.name(), requestId)
                .map(first -> first.origin().notificationId());
    }

    /**
     * Empty if no row was taken.
     *
     * @param hold for approval, whatever its type and tenant
     */
    public Optional<UUID> read(
            Tenant tenant,
            NotificationType type,
            String requestId,
            String name,
            boolean hold,
            Source source,
            Runnable beforeWriting,
            Report report)
            throws IOException {
        Instant since = clock.instant().minus(tenant.dropRepeatWindow());
        Set<CampaignStore.Dropped> recent = campaigns.droppedSince(tenant.name(), type.name(), since);
        boolean bulk = type.rules().trafficClass() == TrafficClass.BULK;
        return audiences.read(
                tenant,
                source,
                checkOf(tenant, type, rowsOf(tenant, type, recent, source.scratch()), erasedSince(tenant, recent)),
                report,
                (draft, keep) -> {
                    beforeWriting.run();
                    if (draft.size() == 0) {
                        return Optional.empty();
                    }
                    var file = new Intake.DroppedFile(name, draft, hold || (bulk && tenant.approvesDrops()), () -> {
                        campaigns.lockDrops(tenant.name(), type.name());
                        if (!recent.containsAll(campaigns.droppedSince(tenant.name(), type.name(), since))) {
                            throw new Overtaken();
                        }
                        keep.run();
                    });
                    return Optional.of(
                            intake.accept(tenant, type, requestId, file).notificationId());
                });
    }

    /** Their rows in those files are blank now, so a repeat of one could not be told from a new row. */
    private Predicate<Contact> erasedSince(Tenant tenant, Set<CampaignStore.Dropped> files) {
        return files.stream()
                .map(file -> Ids.timeOf(file.audienceId()))
                .min(Comparator.naturalOrder())
                .map(oldest -> erasures.from(oldest, tenant.name()))
                .orElse(any -> false);
    }

    private AudienceImport.Check checkOf(
            Tenant tenant, NotificationType type, RecentRows sentBefore, Predicate<Contact> erased) {
        var trial = trials.of(
                tenant.name(),
                type.edition(type.versions().lastKey(), tenant),
                type.params().defaults());
        return new AudienceImport.Check() {
            @Override
            public boolean heedsOptOuts() {
                return type.rules().heedsOptOuts();
            }

            @Override
            public String messageOf(Member member, Contact contact, Consumer<Fault> faults) {
                Params params = trial.paramsOf(member, contact.locale(), faults);
                sentBefore
                        .repeatedBy(member)
                        .ifPresent(row -> faults.accept(
                                new Fault("", "is a repeat of row " + row + " of a file that was dropped recently")));
                if (erased.test(contact)) {
                    faults.accept(
                            new Fault("", "may be a repeat: it names someone who was erased after a recent file"));
                }
                // One person may well have two orders in a file, but gets a campaign once.
                return type.rules().trafficClass() == TrafficClass.BULK ? "" : Json.text(params);
            }
        };
    }

    /** Row by row, so that a file which is mended, or was cancelled, sends only the rest when it is dropped again. */
    private RecentRows rowsOf(Tenant tenant, NotificationType type, Set<CampaignStore.Dropped> files, Path scratch) {
        var rows = new RecentRows(type, secrets, scratch);
        for (CampaignStore.Dropped file : files) {
            IntPredicate counts =
                    file.cancelled() ? deliveries.rowsNotStopped(file.notificationId())::get : any -> true;
            audienceStore
                    .find(tenant.name(), file.audienceId())
                    .ifPresent(audience -> audienceStore.forEachChunk(
                            audience,
                            (place, members) -> members.stream()
                                    .filter(member -> counts.test(member.row()))
                                    .forEach(rows::add)));
        }
        return rows;
    }
}

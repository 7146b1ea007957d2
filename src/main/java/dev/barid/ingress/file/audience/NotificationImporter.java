package dev.barid.ingress.file.audience;

import dev.barid.audience.AudienceStore;
import dev.barid.campaign.CampaignStore;
import dev.barid.campaign.CampaignStore.DroppedFileCampaign;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.RecipientValues;
import dev.barid.delivery.DeliveryListStore;
import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.infra.input.Fault;
import dev.barid.ingress.file.ImportReport;
import dev.barid.ingress.file.ImportSource;
import dev.barid.notification.intake.NotificationIntake;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.RenderCheckFactory;
import dev.barid.recipient.Contact;
import dev.barid.recipient.erasure.ErasureFilter;
import dev.barid.workflow.RunStore;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.springframework.stereotype.Component;

@Component
public class NotificationImporter {
    public static final String NO_ROW = "No row was taken.";

    /** Another node has accepted a file of this type meanwhile, so this one must be read again. */
    public static final class ConcurrentImport extends RuntimeException {
        ConcurrentImport() {
            super(null, null, false, false);
        }
    }

    private final AudienceImporter audienceImporter;
    private final AudienceStore audienceStore;
    private final CampaignStore campaigns;
    private final NotificationStore notifications;
    private final DeliveryListStore deliveries;
    private final NotificationIntake intake;
    private final RenderCheckFactory renderChecks;
    private final ErasureFilter erasures;
    private final SecretColumns secrets;
    private final Clock clock;
    private final RunStore runs;

    NotificationImporter(
            AudienceImporter audienceImporter,
            AudienceStore audienceStore,
            CampaignStore campaigns,
            NotificationStore notifications,
            DeliveryListStore deliveries,
            NotificationIntake intake,
            RenderCheckFactory renderChecks,
            ErasureFilter erasures,
            SecretColumns secrets,
            Clock clock,
            RunStore runs) {
        this.runs = runs;
        this.secrets = secrets;
        this.erasures = erasures;
        this.audienceImporter = audienceImporter;
        this.audienceStore = audienceStore;
        this.campaigns = campaigns;
        this.notifications = notifications;
        this.deliveries = deliveries;
        this.intake = intake;
        this.renderChecks = renderChecks;
        this.clock = clock;
    }

    /** Finds the notification that an earlier import of this file made before a crash. */
    public Optional<UUID> findAccepted(Tenant tenant, String requestId) {
        return notifications
                .findByRequestId(tenant.name(), requestId)
                .map(first -> first.header().notificationId());
    }

    /**
     * Returns the notification's id, or empty if no row was accepted.
     *
     * @param hold whether to hold the notification for approval, whatever its type and tenant
     */
    public Optional<UUID> read(
            Tenant tenant,
            NotificationType type,
            String requestId,
            String name,
            boolean hold,
            ImportSource source,
            Runnable beforeWriting,
            ImportReport report)
            throws IOException {
        Instant since = clock.instant().minus(tenant.dropRepeatWindow());
        Set<DroppedFileCampaign> recent = campaigns.droppedSince(tenant.name(), type.name(), since);
        boolean bulk = type.rules().trafficClass() == TrafficClass.BULK;
        var check = checkOf(tenant, type, rowsOf(tenant, type, recent, source.scratch()), erasedSince(tenant, recent));
        boolean held = hold || (bulk && tenant.approvesDrops());
        var purpose = AudienceImporter.Purpose.of(name, tenant, type);
        return audienceImporter.read(tenant, source, purpose, check, report, (draft, publish) -> {
            beforeWriting.run();
            if (draft.size() == 0) {
                audienceImporter.recordRefused(draft, NO_ROW);
                return Optional.empty();
            }
            var file = new NotificationIntake.DroppedFile(name, draft, held, () -> {
                campaigns.lockDrops(tenant.name(), type.name());
                if (!recent.containsAll(campaigns.droppedSince(tenant.name(), type.name(), since))) {
                    throw new ConcurrentImport();
                }
                publish.run();
            });
            return Optional.of(intake.accept(tenant, type, requestId, file).notificationId());
        });
    }

    /** Erasure has blanked these people's rows in the recent files, so a repeat could not be told from a new row. */
    private Predicate<Contact> erasedSince(Tenant tenant, Set<DroppedFileCampaign> files) {
        return files.stream()
                .map(file -> Ids.timeOf(file.audienceId()))
                .min(Comparator.naturalOrder())
                .map(oldest -> erasures.erasedSince(oldest, tenant.name()))
                .orElse(any -> false);
    }

    private AudienceFileReader.RowCheck checkOf(
            Tenant tenant, NotificationType type, RecentRows sentBefore, Predicate<Contact> erased) {
        var renderCheck = renderChecks.of(
                tenant.name(),
                type.snapshot(type.versions().lastKey(), tenant),
                type.params().defaults());
        return new AudienceFileReader.RowCheck() {
            @Override
            public boolean respectsOptOuts() {
                return type.rules().respectsOptOuts();
            }

            @Override
            public String messageKeyOf(AudienceMember member, Contact contact, Consumer<Fault> faults) {
                Params params = renderCheck.paramsOf(member, RecipientValues.in(contact.locale()), faults);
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

    /** Repeats are found by row, so a corrected or cancelled file that is dropped again sends only the rest. */
    private RecentRows rowsOf(Tenant tenant, NotificationType type, Set<DroppedFileCampaign> files, Path scratch) {
        var rows = new RecentRows(type, secrets, scratch);
        for (DroppedFileCampaign file : files) {
            IntPredicate counts = file.cancelled() ? rowsNotStopped(file.notificationId())::get : any -> true;
            audienceStore
                    .find(tenant.name(), file.audienceId())
                    .ifPresent(audience -> audienceStore.forEachChunk(
                            audience,
                            (offset, members) -> members.stream()
                                    .filter(member -> counts.test(member.row()))
                                    .forEach(rows::add)));
        }
        return rows;
    }

    private BitSet rowsNotStopped(UUID notificationId) {
        BitSet rows = deliveries.rowsNotStopped(notificationId);
        rows.or(runs.rowsDigested(notificationId));
        return rows;
    }
}

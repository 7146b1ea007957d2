package dev.barid.notification.preview;

import dev.barid.audience.Audience;
import dev.barid.audience.AudienceOffset;
import dev.barid.audience.AudienceStore;
import dev.barid.catalog.Channel;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.ParamKind;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.RecipientValues;
import dev.barid.catalog.template.RenderFailure;
import dev.barid.delivery.DeliveryListStore;
import dev.barid.delivery.DeliveryPlanner;
import dev.barid.delivery.DeliveryState;
import dev.barid.infra.Ids;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Page;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.NotificationLabelStore;
import dev.barid.notification.model.NotificationStore;
import dev.barid.notification.model.RenderCheck;
import dev.barid.notification.model.RenderCheckFactory;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.recipient.ProfileStore;
import dev.barid.recipient.UserDirectory;
import dev.barid.tabular.model.Column;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Finds a real recipient's values, to show or test a campaign's message with. No secret leaves it. */
@Component
public class CampaignSamples {
    private static final String MASK = "******";

    /** @param params with each secret masked */
    public record Values(Params params, RecipientValues recipient) {}

    /**
     * @param step from 1; null for a type with no steps
     * @param fields see {@code MessageContent.fields}; empty if the values make no message
     */
    public record Message(@Nullable Integer step, Channel channel, Map<String, Object> fields) {}

    private final AudienceStore audiences;
    private final ProfileStore profiles;
    private final NotificationStore notifications;
    private final NotificationLabelStore labels;
    private final TypeSnapshotStore snapshots;
    private final DeliveryListStore deliveries;
    private final RenderCheckFactory renderChecks;
    private final DeliveryPlanner planner;
    private final FieldEncryptor encryptor;

    CampaignSamples(
            AudienceStore audiences,
            ProfileStore profiles,
            NotificationStore notifications,
            NotificationLabelStore labels,
            TypeSnapshotStore snapshots,
            DeliveryListStore deliveries,
            RenderCheckFactory renderChecks,
            DeliveryPlanner planner,
            FieldEncryptor encryptor) {
        this.planner = planner;
        this.audiences = audiences;
        this.profiles = profiles;
        this.notifications = notifications;
        this.labels = labels;
        this.snapshots = snapshots;
        this.deliveries = deliveries;
        this.renderChecks = renderChecks;
        this.encryptor = encryptor;
    }

    /** The values that a stored campaign has for everyone, without its secrets. */
    public Params sharedOf(UUID id) {
        return Optional.ofNullable(notifications.sharedParams(List.of(id)).get(id))
                .map(stored -> encryptor.decrypt(id, stored, Params.class))
                .orElse(Params.NONE);
    }

    /** All values of one of a stored campaign's messages: from its audience or, once that has gone, from a delivery. */
    public Values valuesOf(NotificationHeader header, @Nullable UUID audienceId) {
        TypeSnapshot snapshot = snapshots.of(header);
        UUID id = header.notificationId();
        Params shared =
                sharedOf(id).overriddenBy(masks(snapshot.params(), labels.of(id).secretNames()::contains));
        Values own = Optional.ofNullable(audienceId)
                .flatMap(audience -> audiences.find(header.tenant(), audience))
                .flatMap(audience ->
                        firstOf(header.tenant(), snapshot, shared.values().keySet(), audience))
                .or(() -> firstDeliveredOf(id, snapshot.params()))
                .orElse(new Values(Params.NONE, RecipientValues.in(null)));
        // What is required and is not at hand was given as a secret, and has been wiped.
        Params all = shared.overriddenBy(own.params());
        return new Values(
                all.overriddenBy(masks(
                        snapshot.params(), name -> !all.values().containsKey(name) && isRequired(snapshot, name))),
                own.recipient());
    }

    private static boolean isRequired(TypeSnapshot snapshot, String param) {
        return !snapshot.params().defaults().values().containsKey(param);
    }

    /** The own values of the first member who has all that is not shared. It reads only the audience's first chunk. */
    public Optional<Values> firstOf(String tenant, TypeSnapshot snapshot, Set<String> shared, Audience audience) {
        ParamSpecs specs = snapshot.params();
        List<AudienceOffset> start = audience.zones().keySet().stream()
                .limit(1)
                .map(zone -> new AudienceOffset(audience.id(), zone, 0))
                .toList();
        for (AudienceStore.LazyChunk chunk : audiences.chunksAt(start).values()) {
            for (AudienceMember member : chunk.members().get()) {
                var faults = new ArrayList<Fault>();
                Params read = specs.readColumns(member.columns(), faults::add);
                Params own = read.overriddenBy(masks(
                        specs, name -> read.isSet(name) || audience.wiped().contains(Column.normalize(name))));
                if (member.contact().identifiesAnyone()
                        && faults.isEmpty()
                        && shared.containsAll(specs.missingFrom(specs.defaults().overriddenBy(own)))) {
                    UserDirectory directory = profiles.directoryOf(tenant, Stream.of(member.contact()));
                    RenderCheck check = renderChecks.of(tenant, snapshot, Params.NONE);
                    return Optional.of(new Values(own, check.valuesOf(tenant, member.contact(), directory)));
                }
            }
        }
        return Optional.empty();
    }

    private Optional<Values> firstDeliveredOf(UUID id, ParamSpecs specs) {
        return deliveries
                .ofNotification(id, EnumSet.allOf(DeliveryState.class), new Page.Request(Ids.MIN, 10))
                .data()
                .stream()
                .filter(delivery ->
                        delivery.state() != DeliveryState.SUPPRESSED && delivery.state() != DeliveryState.DEAD_LETTER)
                .flatMap(delivery -> planner.readableAddresseeOf(delivery).stream())
                .filter(addressee -> addressee.contact().identifiesAnyone())
                .findFirst()
                .map(addressee -> new Values(specs.nonSecretOf(addressee.params()), addressee.values()));
    }

    /** A stand-in of the right kind for each of the chosen parameters that is a secret. */
    private static Params masks(ParamSpecs specs, Predicate<String> chosen) {
        var masks = new HashMap<String, Object>();
        specs.byName().forEach((name, spec) -> {
            if (spec.secret() && chosen.test(name)) {
                masks.put(
                        name,
                        spec.kind() == ParamKind.LIST
                                ? List.of()
                                : spec.kind() == ParamKind.TEXT
                                        ? MASK
                                        : spec.kind().sample());
            }
        });
        return new Params(masks);
    }

    /** Each message, from the templates as they were at acceptance. A value that is no longer stored shows as its name. */
    public List<Message> render(NotificationHeader header, Values values) {
        TypeSnapshot pinned = snapshots.of(header);
        ParamSpecs specs = pinned.params();
        Params defaults = specs.defaults();
        Params known = defaults.overriddenBy(masks(specs, defaults::isSet)).overriddenBy(values.params());
        var names = new HashMap<String, Object>();
        specs.missingFrom(known).forEach(name -> names.put(name, "[" + name + "]"));
        TypeSnapshot snapshot = names.isEmpty() ? pinned : pinned.withoutLinkEncoding();
        return renderChecks.of(header.tenant(), snapshot, known.overriddenBy(new Params(names))).ofSends().stream()
                .flatMap(send -> send.snapshot().rules().allChannels().stream()
                        .distinct()
                        .map(channel -> render(send, channel, values.recipient())))
                .toList();
    }

    private static Message render(RenderCheck send, Channel channel, RecipientValues recipient) {
        Integer index = send.snapshot().step();
        Integer step = index == null ? null : index + 1;
        try {
            return new Message(
                    step, channel, send.render(channel, recipient, Params.NONE).fields());
        } catch (RenderFailure failure) {
            return new Message(step, channel, Map.of());
        }
    }
}

package dev.barid.delivery.fanout;

import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.Params;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryPlanner;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.input.Fault;
import dev.barid.notification.model.Addressee;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.FileOptOuts;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.RenderCheck;
import dev.barid.notification.model.RenderCheckFactory;
import dev.barid.recipient.Contact;
import dev.barid.recipient.UserDirectory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes one notification's deliveries: one for each recipient, channel and device. */
public final class RecipientSplitter {
    private final DeliveryPlanner planner;
    private final TypeSnapshot snapshot;
    private final Params sharedSecrets;
    private final RenderCheck renderCheck;

    public RecipientSplitter(
            DeliveryPlanner planner,
            RenderCheckFactory renderChecks,
            String tenant,
            TypeSnapshot snapshot,
            Params shared) {
        this.planner = planner;
        this.snapshot = snapshot;
        this.sharedSecrets = snapshot.params().secretOf(shared);
        this.renderCheck = renderChecks.of(tenant, snapshot, shared);
    }

    /** @param stop why none of them is to be sent, if that is known already */
    public List<Delivery> deliveriesOf(
            NotificationHeader header, AudienceMember member, UserDirectory directory, @Nullable StatusReason stop) {
        SendingRules rules = snapshot.rules();
        Addressee reachable = Addressee.of(header.tenant(), rules, member, directory);
        Contact contact = reachable.contact();
        var faults = new ArrayList<Fault>();
        Params own = stop == null ? renderCheck.paramsOf(member, contact.locale(), faults::add) : Params.NONE;
        // Only a zone that came with the recipient is kept, as the profile's is read again when it matters.
        var addressee = new Addressee(
                new Contact(
                        contact.userId(),
                        contact.phone(),
                        contact.email(),
                        member.contact().timeZone(),
                        contact.locale()),
                reachable.devices(),
                snapshot.params().nonSecretOf(own));
        Params secrets = sharedSecrets.overriddenBy(snapshot.params().secretOf(own));
        FileOptOuts optOuts = member.optOutsFrom(rules);
        var deliveries = new ArrayList<Delivery>();
        for (Channel channel : rules.channels()) {
            List<Delivery> made = planner.plan(
                    header, channel, member.row(), optOuts.withoutOptedOutAddresses(addressee, channel), secrets);
            Optional.ofNullable(stop)
                    .or(() -> stopReasonOf(member, optOuts, reachable, channel, faults))
                    .ifPresent(why -> made.forEach(delivery -> delivery.stop(why)));
            deliveries.addAll(made);
        }
        return deliveries;
    }

    private Optional<StatusReason> stopReasonOf(
            AudienceMember member, FileOptOuts optOuts, Addressee reachable, Channel channel, List<Fault> faults) {
        if (!member.contact().identifiesAnyone()) {
            return Optional.of(StatusReason.CANCELLED);
        }
        if (optOuts.suppresses(channel, reachable)) {
            return Optional.of(StatusReason.OPTED_OUT);
        }
        if (!faults.isEmpty()) {
            return Optional.of(StatusReason.INVALID_PARAMS);
        }
        return DuplicateMarker.firstAddress(snapshot.rules(), channel, reachable)
                .filter(member.repeated()::contains)
                .map(any -> StatusReason.DUPLICATE);
    }
}

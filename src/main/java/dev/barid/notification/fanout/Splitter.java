package dev.barid.notification.fanout;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Edition;
import dev.barid.catalog.Params;
import dev.barid.notification.Addressee;
import dev.barid.notification.Member;
import dev.barid.notification.Origin;
import dev.barid.notification.Trial;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.Planner;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.platform.input.Fault;
import dev.barid.recipient.Contact;
import dev.barid.recipient.consent.Links;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one notification's deliveries: one for each recipient and channel. */
public final class Splitter {
    private final Planner planner;
    private final Edition edition;
    private final Params sharedSecrets;
    private final Trial trial;

    public Splitter(Planner planner, Links links, String tenant, Edition edition, Params shared) {
        this.planner = planner;
        this.edition = edition;
        this.sharedSecrets = edition.params().secretOf(shared);
        this.trial = new Trial(tenant, edition, shared, links);
    }

    /**
     * @param contact the member's, completed from its profile
     * @param stop why none of them is to be sent, if that is known already
     */
    public List<Delivery> deliveriesOf(Origin origin, Member member, Contact contact, @Nullable StatusReason stop) {
        var faults = new ArrayList<Fault>();
        Params own = stop == null ? trial.paramsOf(member, contact.locale(), faults::add) : Params.NONE;
        // Only a zone that came with the recipient is kept, as the profile's is read again when it matters.
        var addressee = new Addressee(
                new Contact(
                        contact.userId(),
                        contact.phone(),
                        contact.email(),
                        member.contact().timeZone(),
                        contact.locale()),
                edition.params().openOf(own));
        Params secrets = sharedSecrets.and(edition.params().secretOf(own));
        var deliveries = new ArrayList<Delivery>();
        for (Channel channel : edition.rules().channels()) {
            Delivery delivery = planner.plan(origin, channel, member.row(), addressee, secrets);
            if (stop != null) {
                delivery.stop(stop);
            } else if (member.optedOut() && edition.rules().heedsOptOuts()) {
                delivery.stop(StatusReason.OPTED_OUT);
            } else if (!faults.isEmpty()) {
                delivery.stop(StatusReason.INVALID_PARAMS);
            } else if (Repeats.firstAddress(edition.rules(), channel, contact)
                    .filter(member.repeated()::contains)
                    .isPresent()) {
                delivery.stop(StatusReason.DUPLICATE);
            }
            deliveries.add(delivery);
        }
        return deliveries;
    }
}

package dev.barid.notification.fanout;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Edition;
import dev.barid.catalog.Params;
import dev.barid.catalog.SendingRules;
import dev.barid.notification.Addressee;
import dev.barid.notification.Member;
import dev.barid.notification.OptOuts;
import dev.barid.notification.Origin;
import dev.barid.notification.Trial;
import dev.barid.notification.Trials;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.Planner;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.platform.input.Fault;
import dev.barid.recipient.Contact;
import dev.barid.recipient.Directory;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes one notification's deliveries: one for each recipient, channel and device. */
public final class Splitter {
    private final Planner planner;
    private final Edition edition;
    private final Params sharedSecrets;
    private final Trial trial;

    public Splitter(Planner planner, Trials trials, String tenant, Edition edition, Params shared) {
        this.planner = planner;
        this.edition = edition;
        this.sharedSecrets = edition.params().secretOf(shared);
        this.trial = trials.of(tenant, edition, shared);
    }

    /** @param stop why none of them is to be sent, if that is known already */
    public List<Delivery> deliveriesOf(Origin origin, Member member, Directory directory, @Nullable StatusReason stop) {
        SendingRules rules = edition.rules();
        Addressee reachable = Addressee.of(origin.tenant(), rules, member, directory);
        Contact contact = reachable.contact();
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
                reachable.devices(),
                edition.params().openOf(own));
        Params secrets = sharedSecrets.and(edition.params().secretOf(own));
        OptOuts optOuts = member.optOutsFrom(rules);
        var deliveries = new ArrayList<Delivery>();
        for (Channel channel : rules.channels()) {
            List<Delivery> made =
                    planner.plan(origin, channel, member.row(), optOuts.restrict(addressee, channel), secrets);
            Optional.ofNullable(stop)
                    .or(() -> ownStop(member, optOuts, reachable, channel, faults))
                    .ifPresent(why -> made.forEach(delivery -> delivery.stop(why)));
            deliveries.addAll(made);
        }
        return deliveries;
    }

    private Optional<StatusReason> ownStop(
            Member member, OptOuts optOuts, Addressee reachable, Channel channel, List<Fault> faults) {
        if (!member.contact().namesAnyone()) {
            return Optional.of(StatusReason.CANCELLED);
        }
        if (optOuts.stop(channel, reachable)) {
            return Optional.of(StatusReason.OPTED_OUT);
        }
        if (!faults.isEmpty()) {
            return Optional.of(StatusReason.INVALID_PARAMS);
        }
        return Repeats.firstAddress(edition.rules(), channel, reachable)
                .filter(member.repeated()::contains)
                .map(any -> StatusReason.DUPLICATE);
    }
}

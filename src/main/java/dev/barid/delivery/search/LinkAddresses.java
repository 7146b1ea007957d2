package dev.barid.delivery.search;

import dev.barid.delivery.DeliveryPlanner;
import dev.barid.delivery.DeliveryStore;
import dev.barid.infra.address.AddressMask;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.consent.UnsubscribeLink;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Finds the address behind an unsubscribe link, which holds only its hash. */
@Component
public class LinkAddresses {
    private final DeliverySearchStore search;
    private final DeliveryStore deliveries;
    private final DeliveryPlanner planner;
    private final Database database;

    LinkAddresses(DeliverySearchStore search, DeliveryStore deliveries, DeliveryPlanner planner, Database database) {
        this.search = search;
        this.deliveries = deliveries;
        this.planner = planner;
        this.database = database;
    }

    /** Empty for a device or an inbox, and once every delivery to the address is erased or has aged out. */
    public Optional<String> maskedAddressOf(UnsubscribeLink link) {
        if (!link.channel().hasPersonalAddresses()) {
            return Optional.empty();
        }
        var address = new IdentityHash(link.tenant(), link.addressHash());
        return database.using(
                Pool.RECIPIENTS,
                () -> search.anyTo(address)
                        .flatMap(id -> deliveries.find(link.tenant(), id))
                        .flatMap(planner::readableAddresseeOf)
                        .flatMap(addressee -> addressee.contact().addressOn(link.channel()))
                        .map(AddressMask::of));
    }
}

package dev.barid.provider.spi.tracking;

import dev.barid.infra.input.Field;
import dev.barid.infra.input.Rate;
import dev.barid.provider.spi.Adapter;
import dev.barid.provider.spi.Provider;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A kind of provider that registers and follows parcels. */
public interface TrackingProvider extends Provider {

    /** Of registrations. */
    Rate defaultRate();

    /** For the calls that register nothing, if the provider counts those apart. */
    Optional<Rate> defaultReconcileRate();

    /** In one registration. */
    int maxRecords();

    /** Returns a number, given in upper case, that the provider could take, or throws {@link BadValue}. */
    String checkNumber(String number);

    /** Its codes by the names that every vendor shares, such as {@code dhl-paket}. Aliases come after the name. */
    List<Map.Entry<String, String>> carriers();

    Pattern carrierCodePattern();

    /** Reads the keys that are this vendor's own. The adapter is a {@link Tracker}. */
    Adapter.Factory read(Field account, TrackingRules rules);
}

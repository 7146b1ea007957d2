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
    Rate defaultRate();

    /** The default rate of the other calls, if the provider limits those separately. */
    default Optional<Rate> defaultReconcileRate() {
        return Optional.empty();
    }

    /** The most records in one registration call. */
    int maxRecords();

    /** Returns the number, which comes in upper case, if the provider could take it, or throws {@link BadValue}. */
    String checkNumber(String number);

    /** The provider's codes by the names that all providers share, such as {@code dhl-paket}. Aliases come last. */
    List<Map.Entry<String, String>> carriers();

    Pattern carrierCodePattern();

    /** Reads the provider's own keys. The factory must open a {@link Tracker}. */
    Adapter.Factory read(Field account, TrackingRules rules);
}

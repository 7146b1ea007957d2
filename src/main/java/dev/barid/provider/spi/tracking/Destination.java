package dev.barid.provider.spi.tracking;

import com.fasterxml.jackson.annotation.JsonProperty;
import org.jspecify.annotations.Nullable;

/**
 * What some carriers want before they show a parcel.
 *
 * @param country ISO 3166 alpha-2
 */
public record Destination(
        @JsonProperty("postal_code") @Nullable String postalCode,
        @JsonProperty("country") @Nullable String country) {

    public static final Destination NONE = new Destination(null, null);

    /** Fills the missing parts from {@code other}. */
    public Destination withDefaults(Destination other) {
        return new Destination(
                postalCode == null ? other.postalCode : postalCode, country == null ? other.country : country);
    }

    /** Ignores case, spaces and hyphens. False if either postal code is missing. */
    public boolean hasPostalCodeOf(Destination other) {
        return postalCode != null
                && other.postalCode != null
                && plain(postalCode).equalsIgnoreCase(plain(other.postalCode));
    }

    private static String plain(String code) {
        return code.replace(" ", "").replace("-", "");
    }

    @Override
    public String toString() {
        return "Destination";
    }
}

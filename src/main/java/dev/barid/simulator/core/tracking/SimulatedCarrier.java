package dev.barid.simulator.core.tracking;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The carriers that a simulated parcel can have. Each provider maps them to its own codes. */
public enum SimulatedCarrier {
    USPS("USPS", true),
    UPS("UPS", false),
    FEDEX("FedEx", false),
    DHL_EXPRESS("DHL Express", false),
    DHL_PAKET("DHL Paket", true),
    CHINA_POST("China Post", true),
    ROYAL_MAIL("Royal Mail", true),
    CANADA_POST("Canada Post", true),
    AUSTRALIA_POST("Australia Post", true),
    LA_POSTE("La Poste (Colissimo)", true),
    GLS("GLS", false),
    DPD_GERMANY("DPD (DE)", false),
    SF_EXPRESS("SF Express", false),
    CAINIAO("Cainiao", false),
    AMAZON("Amazon Shipping", false);

    public final String title;
    public final boolean postal;

    SimulatedCarrier(String title, boolean postal) {
        this.title = title;
        this.postal = postal;
    }

    public static @Nullable SimulatedCarrier detectedFrom(String number) {
        if (ForcedPrefix.NOCARRIER.isPrefixOf(number)) {
            return null;
        }
        String shape = number.toUpperCase(Locale.ROOT);
        if (shape.startsWith("1Z")) {
            return UPS;
        }
        return shape.endsWith("CN") ? CHINA_POST : USPS;
    }
}

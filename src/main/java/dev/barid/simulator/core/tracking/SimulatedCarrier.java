package dev.barid.simulator.core.tracking;

import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The carriers that the tracking providers know, with 17TRACK's code and AfterShipProvider's slug. */
public enum SimulatedCarrier {
    USPS(21051, "usps", "USPS", true),
    UPS(100002, "ups", "UPS", false),
    FEDEX(100003, "fedex", "FedEx", false),
    DHL_EXPRESS(100001, "dhl", "DHL Express", false),
    DHL_PAKET(7041, "dhl-germany", "DHL Paket", true),
    CHINA_POST(3011, "china-post", "China Post", true),
    ROYAL_MAIL(11031, "royal-mail", "Royal Mail", true),
    CANADA_POST(3041, "canada-post", "Canada Post", true),
    AUSTRALIA_POST(1151, "australia-post", "Australia Post", true),
    LA_POSTE(6051, "la-poste-colissimo", "La Poste (Colissimo)", true),
    GLS(100005, "gls", "GLS", false),
    DPD_GERMANY(100007, "dpd-de", "DPD (DE)", false),
    SF_EXPRESS(100012, "sf-express", "SF Express", false),
    CAINIAO(190271, "cainiao", "Cainiao", false),
    AMAZON(100308, "amazon", "Amazon Shipping", false);

    public final int code;
    public final String slug;
    public final String title;
    public final boolean postal;

    SimulatedCarrier(int code, String slug, String title, boolean postal) {
        this.code = code;
        this.slug = slug;
        this.title = title;
        this.postal = postal;
    }

    public static @Nullable SimulatedCarrier withCode(JsonNode code) {
        return find(carrier -> code.isInt() && carrier.code == code.asInt());
    }

    public static @Nullable SimulatedCarrier withSlug(String slug) {
        return find(carrier -> carrier.slug.equals(slug));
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

    private static @Nullable SimulatedCarrier find(Predicate<SimulatedCarrier> wanted) {
        return Stream.of(values()).filter(wanted).findFirst().orElse(null);
    }
}

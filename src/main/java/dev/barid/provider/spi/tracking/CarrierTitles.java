package dev.barid.provider.spi.tracking;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes a carrier's name as its customers know it: {@code dhl-paket} is "DHL Paket". */
public final class CarrierTitles {
    /** Words that are not written with one capital. */
    private static final Map<String, String> WORDS =
            Stream.of("""
                    4PX AE AU BR BRT CA CJ CN DE DHL DK DPD DTDC EMS FR GHN GLS ID IT JD JNE LBC MX MY NL NZ OCA PH PL SE SF SG SMSA
                    STO TCS TH TNT UK UPS US USPS VN YTO ZTO bpost eCommerce FedEx InPost LaserShip OnTrac PostNL PostNord SiCepat
                    UniUni XpressBees YunExpress
                    """.strip().split("\\s+")).collect(toMap(word -> word.toLowerCase(Locale.ROOT), word -> word));

    private static final Map<String, String> IRREGULAR = Map.of(
            "4-72", "4-72",
            "colis-prive", "Colis Privé",
            "correios-brazil", "Correios",
            "correos-de-mexico", "Correos de México",
            "correos-spain", "Correos");

    private CarrierTitles() {}

    /** Null for a provider's numeric code, which would mean nothing to a customer. */
    public static @Nullable String of(String name) {
        if (name.chars().allMatch(Character::isDigit)) {
            return null;
        }
        return IRREGULAR.getOrDefault(
                name,
                Stream.of(name.replaceFirst("^jt-", "J&T-").split("[-_]"))
                        .map(word -> WORDS.getOrDefault(word, StringUtils.capitalize(word)))
                        .collect(joining(" ")));
    }
}

package dev.barid.shipment.intake;

import dev.barid.infra.address.PastedText;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.tracking.CarrierDetail;
import dev.barid.provider.spi.tracking.Destination;
import dev.barid.tabular.DateParser;
import dev.barid.tabular.model.Column;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Checks the details that carriers ask for, and brings each into the form in which it is stored. */
public final class DetailParser {
    private static final Pattern POSTAL_CODE = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N} -]{0,19}");
    private static final Pattern PHONE = Pattern.compile("[-+(). /]*+(\\d[-(). /]*+){4,15}");
    private static final Pattern TEXT = Pattern.compile("[^\\p{Cc}\\p{Cs}]{1,100}");

    /** Country codes by alpha-2 code, alpha-3 code, English name and two common other names. */
    private static final Map<String, String> COUNTRIES = Stream.concat(
                    Stream.of(Map.entry("uk", "GB"), Map.entry("unitedstatesofamerica", "US")),
                    Stream.of(Locale.getISOCountries()).flatMap(code -> {
                        Locale country = new Locale.Builder().setRegion(code).build();
                        return Stream.of(code, country.getISO3Country(), country.getDisplayCountry(Locale.ENGLISH))
                                .map(name -> Map.entry(Column.normalize(name), code));
                    }))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue, (first, same) -> first));

    private DetailParser() {}

    static Destination read(Field fields) {
        var details = new EnumMap<CarrierDetail, String>(CarrierDetail.class);
        for (CarrierDetail detail : CarrierDetail.values()) {
            Optional.ofNullable(fields.at(detail.toString()).orNullIfBlank(typed -> parse(detail, typed)))
                    .ifPresent(value -> details.put(detail, value));
        }
        return Destination.of(details);
    }

    public static String parse(CarrierDetail detail, String typed) {
        String text = PastedText.clean(typed);
        return switch (detail) {
            case DESTINATION_POSTAL_CODE ->
                Parsers.matching(POSTAL_CODE, "a postal code").apply(text);
            case DESTINATION_COUNTRY, ORIGIN_COUNTRY -> countryOf(text);
            case DESTINATION_PHONE ->
                Parsers.matching(PHONE, "a phone number, or its last four digits")
                        .apply(text)
                        .replaceAll("\\D", "");
            case SHIP_DATE -> dayOf(text).toString();
            default ->
                Parsers.matching(TEXT, "one line of up to 100 characters").apply(text);
        };
    }

    private static String countryOf(String text) {
        return Optional.ofNullable(COUNTRIES.get(Column.normalize(text)))
                .orElseThrow(() -> new BadValue("must be a country's ISO code, such as GB, or its English name"));
    }

    /** A time counts as the day that it names, whatever its offset, as that is the day on the label. */
    private static LocalDate dayOf(String text) {
        LocalDate day = DateParser.isoDayOf(text);
        // Programs write the year 1, 1900 or 1970 for a date that is not set.
        BadValue.check(day.getYear() >= 2000 && day.getYear() < 2100, "must be in the years 2000 to 2099");
        return day;
    }
}

package dev.barid.infra.address;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonemetadata.PhoneMetadata;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import com.google.i18n.phonenumbers.metadata.DefaultMetadataDependenciesProvider;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads numbers that are a plus sign and digits. libphonenumber's parser is several times slower, as it looks for
 * extensions and letters.
 */
final class PlainNumbers {
    private static final PhoneNumberUtil NUMBERS = PhoneNumberUtil.getInstance();
    private static final Pattern PLAIN = Pattern.compile("\\+[1-9]\\d{6,14}");
    private static final int MAX_CODE_DIGITS = 3;

    /** For each calling code, the starts of a national number that the library's parser may remove or rewrite. */
    private static final Map<Integer, Pattern> PREFIXES = new ConcurrentHashMap<>();

    private PlainNumbers() {}

    /** Gives the same as {@link PhoneNumberUtil#parse}, to which it leaves all but the plainest numbers. */
    static PhoneNumber parse(String text, @Nullable String region) throws NumberParseException {
        PhoneNumber number = PLAIN.matcher(text).matches() ? split(text) : null;
        return number == null || number.isItalianLeadingZero() || startsWithPrefix(number)
                ? NUMBERS.parse(text, region)
                : number;
    }

    /** Splits the digits after the calling code. Returns null if they start with none. */
    static @Nullable PhoneNumber split(String plain) {
        for (int end = 2; end <= 1 + MAX_CODE_DIGITS; end++) {
            int code = Integer.parseInt(plain, 1, end, 10);
            if (NUMBERS.getSupportedCallingCodes().contains(code)) {
                PhoneNumber number = new PhoneNumber()
                        .setCountryCode(code)
                        .setNationalNumber(Long.parseLong(plain, end, plain.length(), 10));
                return plain.charAt(end) == '0' ? number.setItalianLeadingZero(true) : number;
            }
        }
        return null;
    }

    private static boolean startsWithPrefix(PhoneNumber number) {
        return PREFIXES.computeIfAbsent(number.getCountryCode(), PlainNumbers::prefixesOf)
                .matcher(Long.toString(number.getNationalNumber()))
                .lookingAt();
    }

    private static Pattern prefixesOf(int code) {
        String region = NUMBERS.getRegionCodeForCountryCode(code);
        var source = DefaultMetadataDependenciesProvider.getInstance().getPhoneNumberMetadataSource();
        PhoneMetadata plan = region.equals(PhoneNumberUtil.REGION_CODE_FOR_NON_GEO_ENTITY)
                ? source.getMetadataForNonGeographicalRegion(code)
                : source.getMetadataForRegion(region);
        String prefixes = plan.getNationalPrefixForParsing();
        return Pattern.compile(prefixes.isEmpty() ? "0" : prefixes);
    }
}

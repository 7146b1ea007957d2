package dev.barid.infra.address;

import static java.util.Objects.requireNonNullElse;

import com.google.i18n.phonenumbers.NumberParseException;
import com.google.i18n.phonenumbers.PhoneNumberUtil;
import com.google.i18n.phonenumbers.Phonenumber.PhoneNumber;
import dev.barid.infra.input.BadValue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks and normalises phone numbers, with libphonenumber. */
public final class PhoneNumbers {
    private static final PhoneNumberUtil NUMBERS = PhoneNumberUtil.getInstance();
    /** Letters are refused: libphonenumber would read them as keypad digits, and a stranger would get the message. */
    private static final Pattern DIGITS = Pattern.compile("[-+().\\/ \\p{Nd}]{1,40}");

    private static final Pattern SCIENTIFIC = Pattern.compile("\\d[.,]\\d+E\\+?\\d+", Pattern.CASE_INSENSITIVE);

    private static final Pattern AS_DECIMAL = Pattern.compile("(\\+?\\d{7,15}+)[.,]00?");

    private PhoneNumbers() {}

    /** Returns E.164. A number only has to be possible, as it may be newer than the library's lists. */
    public static String normalise(String typed, @Nullable String region) {
        String cleaned = PastedText.clean(typed);
        // An export may write a number as a decimal. Read as a digit, its ".0" would give someone else's number.
        Matcher decimal = AS_DECIMAL.matcher(cleaned);
        String text = decimal.matches() ? decimal.group(1) : cleaned;
        if (SCIENTIFIC.matcher(text).matches()) {
            throw new BadValue("is not a phone number: a spreadsheet turned this into a number");
        }
        BadValue.check(DIGITS.matcher(text).matches(), "is not a phone number");
        try {
            PhoneNumber number =
                    parse(region == null && text.startsWith("00") ? "+" + text.substring(2) : text, region);
            if (NUMBERS.isPossibleNumberWithReason(number) != PhoneNumberUtil.ValidationResult.IS_POSSIBLE) {
                throw new BadValue(
                        text.matches("[1-9]\\d+") && isKnown("+" + text, null)
                                ? "needs a + before its country code, which a spreadsheet drops unless the column is text"
                                : "has too few or too many digits for its country");
            }
            return NUMBERS.format(number, PhoneNumberUtil.PhoneNumberFormat.E164);
        } catch (NumberParseException e) {
            boolean badCode = e.getErrorType() == NumberParseException.ErrorType.INVALID_COUNTRY_CODE;
            throw new BadValue(badCode ? "needs a valid country code, such as +44" : "is not a phone number");
        }
    }

    /**
     * Reads a spreadsheet's numeric cell, which has lost any plus sign or leading zero. Digits that are not a number of
     * the region are read as international, and digits that could be either are refused.
     */
    public static String fromNumericCell(String digits, @Nullable String region) {
        if ((region != null && isKnown(digits, region)) || !isKnown("+" + digits, null)) {
            return normalise(digits, region);
        }
        if (region != null && NUMBERS.isPossibleNumber(digits, region)) {
            throw new BadValue(
                    "is stored as a number, and could be local or lack the + of a country code; store it as text");
        }
        return normalise("+" + digits, null);
    }

    /** Also handles former numbering plans and a stray zero after the country code, which libphonenumber does not. */
    private static PhoneNumber parse(String text, @Nullable String region) throws NumberParseException {
        PhoneNumber number = PlainNumbers.parse(text, region);
        String written = NUMBERS.format(number, PhoneNumberUtil.PhoneNumberFormat.E164);
        String dialled = Addresses.dialled(written);
        if (!dialled.equals(written)) {
            return NUMBERS.parse(dialled, null);
        }
        if (!number.isItalianLeadingZero() || NUMBERS.isValidNumber(number)) {
            return number;
        }
        var withoutZero =
                new PhoneNumber().setCountryCode(number.getCountryCode()).setNationalNumber(number.getNationalNumber());
        return text.startsWith("+") && NUMBERS.isValidNumber(withoutZero) ? withoutZero : number;
    }

    private static boolean isKnown(String text, @Nullable String region) {
        try {
            return NUMBERS.isValidNumber(parse(text, region));
        } catch (NumberParseException e) {
            return false;
        }
    }

    /** If several countries share the code and none of them lists the number, returns the code's main country. */
    public static String countryOf(String normalised) {
        PhoneNumber number = PlainNumbers.split(normalised);
        if (number == null) {
            throw new IllegalArgumentException("Not a normalised number");
        }
        return requireNonNullElse(
                NUMBERS.getRegionCodeForNumber(number), NUMBERS.getRegionCodeForCountryCode(number.getCountryCode()));
    }
}

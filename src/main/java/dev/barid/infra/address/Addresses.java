package dev.barid.infra.address;

import static java.util.stream.Collectors.toUnmodifiableSet;

import com.google.i18n.phonenumbers.PhoneNumberUtil;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Decides whether two normalised addresses are the same mailbox or phone. A mailbox ignores case. In some numbering
 * plans a phone has two international forms, which libphonenumber reads as two numbers.
 */
public final class Addresses {
    /**
     * @param either matches the national number in both forms
     * @param otherIsValid whether the other form can still be dialled, and is therefore sent to as it was given
     */
    private record Rule(String code, Pattern either, String canonical, String other, boolean otherIsValid) {
        static Rule replacing(String code, String either, String canonical, String other) {
            return new Rule(code, Pattern.compile(either), canonical, other, false);
        }

        boolean fits(String address) {
            return address.startsWith(code) && nationalPartOf(address).matches();
        }

        String write(String number, String form) {
            return code + nationalPartOf(number).replaceFirst(form);
        }

        private Matcher nationalPartOf(String number) {
            return either.matcher(number.substring(code.length()));
        }
    }

    private static final List<Rule> RULES = Stream.concat(
                    Stream.of(
                            // Mexico gave up the 1 of mobiles, and the prefixes 01, 044 and 045.
                            Rule.replacing("+52", "(?:0?1|04[45])?([2-9]\\d{9})", "$1", "1$1"),
                            // Argentina's 9 marks a mobile for callers from abroad, and is no part of its number.
                            new Rule("+54", Pattern.compile("9?([1-3]\\d{9})"), "9$1", "$1", true),
                            // Brazil put a 9 before mobiles. Eight digits starting 2 to 5, or 7, are no mobile.
                            Rule.replacing("+55", "([1-9]{2})9?([689]\\d{7})", "$19$2", "$1$2"),
                            // Benin put 01 before its numbers.
                            Rule.replacing("+229", "(?:01)?([24-69]\\d{7})", "01$1", "$1")),
                    // Here a number with a stray 0 still has a possible length, so it may have been stored with it.
                    IntStream.of(30, 48, 56, 57, 268, 352, 420, 599, 688, 689, 690, 852, 968, 974)
                            .mapToObj(code -> Rule.replacing("+" + code, "0?([1-9]\\d+)", "$1", "0$1")))
            .toList();

    private static final Set<String> COUNTRIES_WITH_RULES = RULES.stream()
            .flatMap(rule ->
                    PhoneNumberUtil.getInstance().getRegionCodesForCountryCode(Integer.parseInt(rule.code())).stream())
            .collect(toUnmodifiableSet());

    private Addresses() {}

    /** Returns a key that is equal for all spellings of one mailbox or phone. */
    public static String keyOf(String address) {
        String lower = address.toLowerCase(Locale.ROOT);
        return ruleFor(lower).map(rule -> rule.write(lower, rule.canonical())).orElse(lower);
    }

    /** Returns the form to send to. */
    static String dialled(String number) {
        return ruleFor(number)
                .filter(rule -> !rule.otherIsValid())
                .map(rule -> rule.write(number, rule.canonical()))
                .orElse(number);
    }

    /** Returns the key, followed by any other spelling under which a hash may have been stored. */
    public static List<String> spellingsOf(String address) {
        String lower = address.toLowerCase(Locale.ROOT);
        return ruleFor(lower)
                .map(rule -> List.of(rule.write(lower, rule.canonical()), rule.write(lower, rule.other())))
                .orElse(List.of(lower));
    }

    /** Whether numbers of this country can have a second form. */
    public static boolean hasSecondSpellings(String country) {
        return COUNTRIES_WITH_RULES.contains(country);
    }

    private static Optional<Rule> ruleFor(String address) {
        // A loop, as each address of an import comes here several times.
        for (Rule rule : RULES) {
            if (rule.fits(address)) {
                return Optional.of(rule);
            }
        }
        return Optional.empty();
    }
}

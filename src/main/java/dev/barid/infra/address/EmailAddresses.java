package dev.barid.infra.address;

import dev.barid.infra.input.BadValue;
import java.net.IDN;
import java.util.Locale;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Checks and normalises e-mail addresses. */
public final class EmailAddresses {
    private static final int MAX_LENGTH = 254;
    private static final String ATOM = "[A-Za-z0-9!#$%&'*+/=?^_`{|}~-]+";
    private static final Pattern LOCAL_PART = Pattern.compile("(?=.{1,64}$)" + ATOM + "(\\." + ATOM + ")*");
    private static final String NOT_AN_ADDRESS = "is not an e-mail address such as sam@example.org";

    private EmailAddresses() {}

    /** Makes the domain lower-case ASCII. The part before the @ keeps its case, which only its server may ignore. */
    public static String normalise(String typed) {
        String text = PastedText.clean(typed);
        int at = text.lastIndexOf('@');
        BadValue.check(at >= 0 && text.length() <= MAX_LENGTH, NOT_AN_ADDRESS);
        BadValue.check(LOCAL_PART.matcher(text.substring(0, at)).matches(), NOT_AN_ADDRESS);
        String address = text.substring(0, at + 1) + domain(text.substring(at + 1));
        BadValue.check(address.length() <= MAX_LENGTH, NOT_AN_ADDRESS);
        return address;
    }

    private static String domain(String typed) {
        // The JDK follows IDNA 2003, which would turn straße.example into a different domain, strasse.example.
        BadValue.check(!StringUtils.containsAny(typed, "ßς"), "has a domain that must be given in its xn-- form");
        try {
            String domain = IDN.toASCII(typed, IDN.USE_STD3_ASCII_RULES).toLowerCase(Locale.ROOT);
            BadValue.check(domain.contains(".") && !domain.endsWith("."), NOT_AN_ADDRESS);
            return domain;
        } catch (IllegalArgumentException e) {
            throw new BadValue(NOT_AN_ADDRESS);
        }
    }
}

package dev.barid.infra.address;

import java.util.List;
import java.util.Locale;

/** Says when two normalised addresses are one person's. */
public final class Addresses {
    private Addresses() {}

    /** Equal for all spellings of one mailbox or one phone. */
    public static String keyOf(String address) {
        return PhoneSpellings.canonical(address.toLowerCase(Locale.ROOT));
    }

    /** Its key, and then any other spelling whose hash may be on record. */
    public static List<String> spellingsOf(String address) {
        return PhoneSpellings.all(address.toLowerCase(Locale.ROOT));
    }
}

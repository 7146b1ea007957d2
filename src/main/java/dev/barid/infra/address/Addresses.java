package dev.barid.infra.address;

import java.util.List;
import java.util.Locale;

/** Decides whether two normalised addresses are the same mailbox or phone. */
public final class Addresses {
    private Addresses() {}

    /** Returns a key that is equal for all spellings of one mailbox or phone. */
    public static String keyOf(String address) {
        return PhoneSpellings.canonical(address.toLowerCase(Locale.ROOT));
    }

    /** Returns the key, followed by any other spelling under which a hash may have been stored. */
    public static List<String> spellingsOf(String address) {
        return PhoneSpellings.all(address.toLowerCase(Locale.ROOT));
    }
}

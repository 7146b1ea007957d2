package dev.barid.console.view;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Masks an address: support can recognise it when a customer reads it out, but cannot write to it. */
public final class Masking {
    private static final String HIDDEN = "•••";
    private static final Pattern PHONE = Pattern.compile("\\+\\d[-() .\\d]{5,}\\d|^\\d{10,15}$");

    private Masking() {}

    public static String address(String address) {
        int at = address.lastIndexOf('@');
        if (at > 0) {
            String initial = at > 1 ? address.substring(0, address.offsetByCodePoints(0, 1)) : "";
            return initial + HIDDEN + address.substring(at);
        }
        return address.length() < 8
                ? HIDDEN
                : address.substring(0, 3) + HIDDEN + address.substring(address.length() - 3);
    }

    /** Some callers use an address as an id, or as part of an id. */
    public static @Nullable String userId(@Nullable String id) {
        if (id == null) {
            return null;
        }
        return id.indexOf('@') > 0 ? address(id) : PHONE.matcher(id).replaceAll(phone -> address(phone.group()));
    }
}

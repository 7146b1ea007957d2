package dev.barid.console.view;

import dev.barid.infra.address.AddressMask;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Masks an address: support can recognise it when a customer reads it out, but cannot write to it. */
public final class Masking {
    private static final Pattern PHONE = Pattern.compile("\\+\\d[-() .\\d]{5,}\\d|^\\d{10,15}$");

    private Masking() {}

    public static String address(String address) {
        return AddressMask.of(address);
    }

    /** Some callers use an address as an id, or as part of an id. */
    public static @Nullable String userId(@Nullable String id) {
        if (id == null) {
            return null;
        }
        return id.indexOf('@') > 0 ? address(id) : PHONE.matcher(id).replaceAll(phone -> address(phone.group()));
    }
}

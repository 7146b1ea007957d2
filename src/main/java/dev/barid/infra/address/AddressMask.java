package dev.barid.infra.address;

/** Masks an address, so that whoever knows it can recognise it, and nobody can write to it. */
public final class AddressMask {
    private static final String HIDDEN = "•••";

    private AddressMask() {}

    public static String of(String address) {
        int at = address.lastIndexOf('@');
        if (at > 0) {
            String initial = at > 1 ? address.substring(0, address.offsetByCodePoints(0, 1)) : "";
            return initial + HIDDEN + address.substring(at);
        }
        return address.length() < 8
                ? HIDDEN
                : address.substring(0, 3) + HIDDEN + address.substring(address.length() - 3);
    }
}

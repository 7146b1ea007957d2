package dev.barid.provider.support.email;

import java.util.regex.Pattern;

/** The enhanced status codes of RFC 3463, such as 5.1.1. */
public final class EnhancedStatusCodes {
    public static final Pattern FORM = Pattern.compile(standingAlone("[245]\\.\\d{1,3}\\.\\d{1,3}"));

    private EnhancedStatusCodes() {}

    /** A pattern for these codes that matches no part of an IP address. */
    static String standingAlone(String codes) {
        return "(?<![\\d.])" + codes + "(?!\\.?\\d)";
    }
}

package dev.barid.provider;

import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/** The words with which a recipient opts out and in. One counts only as the whole message: "stop please" is neither. */
public final class SmsKeywords {
    private static final Set<String> OPT_OUT =
            Set.of("STOP", "STOPALL", "UNSUBSCRIBE", "CANCEL", "END", "QUIT", "REVOKE", "OPTOUT");
    private static final Set<String> OPT_IN = Set.of("START", "UNSTOP", "YES");

    private SmsKeywords() {}

    /** True for an opt-out, false for an opt-in, empty for any other text. */
    public static Optional<Boolean> optOutIn(String text) {
        String word = text.strip().toUpperCase(Locale.ROOT);
        return OPT_OUT.contains(word) || OPT_IN.contains(word) ? Optional.of(OPT_OUT.contains(word)) : Optional.empty();
    }
}

package dev.barid.imports;

import dev.barid.platform.input.BadValue;
import dev.barid.platform.table.Column;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Yes and no, as spreadsheets and other systems' exports write them. */
final class Answers {
    private static final Set<String> TRUE = Set.of("yes", "y", "true", "1", "x");
    private static final Set<String> FALSE = Set.of("no", "n", "false", "0");
    private static final Set<String> AGREED = Set.of("subscribed", "optin", "optedin", "granted");
    private static final Set<String> REFUSED = Set.of(
            "unsubscribed",
            "optout",
            "optedout",
            "stop",
            "revoked",
            "denied",
            "suppressed",
            "blocked",
            "bounced",
            "cleaned",
            "complained");

    private Answers() {}

    /** In a column that asks whether someone agrees. */
    static boolean agrees(String text) {
        String word = Column.plain(text);
        if (Stream.of(TRUE, FALSE, AGREED, REFUSED).noneMatch(words -> words.contains(word))) {
            throw new BadValue("must be yes or no");
        }
        return TRUE.contains(word) || AGREED.contains(word);
    }

    /** In a column that marks those who have said no, which some exports do with the date. */
    static boolean marksOptOut(JsonNode cell) {
        String text = cell.asString("");
        String word = Column.plain(text);
        return TRUE.contains(word) || REFUSED.contains(word) || text.matches("\\d{1,4}[-/.]\\d{1,2}[-/.]\\d{1,4}.*");
    }

    /** Digits and single letters could be anything. */
    static boolean looksLikeOne(JsonNode cell) {
        String word = Column.plain(cell.asString(""));
        return word.length() > 1 && (TRUE.contains(word) || FALSE.contains(word) || AGREED.contains(word));
    }
}

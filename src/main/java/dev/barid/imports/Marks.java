package dev.barid.imports;

import dev.barid.platform.input.Fault;
import dev.barid.platform.table.Column;
import dev.barid.policy.Word;
import dev.barid.recipient.consent.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a row says of its person's consent, in any of the columns and words that spreadsheets and other systems' exports
 * use. Every import reads them, so that a list which marks people as gone is never sent to them.
 *
 * @param column the one that says so
 */
record Marks(Word.@Nullable Answer answer, String column) {
    /** Anything in one of these, but a no, marks an opt-out. */
    static final List<String> OPT_OUT =
            List.of("optedout", "optout", "unsubscribed", "donotcontact", "suppressed", "unsubscribedat", "optedoutat");

    private static final String MARKETING = "marketingconsent";

    /** These ask whether the person agrees. */
    static final List<String> CONSENT = List.of("granted", "consent", MARKETING, "subscribed", "optin", "optedin");

    /** Answers only in a file of consents. Elsewhere it may be an order's, and counts only if it cannot be. */
    static final String STATUS = "status";

    static final Marks NONE = new Marks(null, "");

    /** Of every row of a suppression list. */
    static final Marks LISTED = new Marks(Word.Answer.NO, "");

    private static final Set<String> TRUE = Set.of("yes", "y", "true", "1", "x");
    private static final Set<String> FALSE = Set.of("no", "n", "false", "0");
    private static final Set<String> AGREED = Set.of("subscribed", "optin", "optedin", "granted");
    private static final Set<String> LEFT = Set.of("unsubscribed", "optout", "optedout");
    private static final Set<String> REFUSED =
            Set.of("stop", "revoked", "denied", "suppressed", "blocked", "bounced", "cleaned", "complained");

    /** In a file of users or recipients. */
    static Marks of(JsonNode cells, Consumer<Fault> faults) {
        return LEFT.contains(wordOf(cells, STATUS)) ? new Marks(Word.Answer.NO, STATUS) : read(cells, CONSENT, faults);
    }

    static Marks ofConsents(JsonNode cells, Consumer<Fault> faults) {
        return read(cells, Stream.concat(CONSENT.stream(), Stream.of(STATUS)).toList(), faults);
    }

    /** A no in any column outranks the others. */
    private static Marks read(JsonNode cells, List<String> asking, Consumer<Fault> faults) {
        var unclear = new ArrayList<String>();
        Marks found = NONE;
        for (String column : OPT_OUT) {
            String word = wordOf(cells, column);
            if (TRUE.contains(word)
                    || isRefusal(word)
                    || Dates.couldBe(cells.path(column).asString(""))) {
                return new Marks(Word.Answer.NO, column);
            }
            if (isFilled(cells, column) && !FALSE.contains(word) && !AGREED.contains(word)) {
                unclear.add(column);
            }
        }
        for (String column : asking) {
            String word = wordOf(cells, column);
            if (FALSE.contains(word) || isRefusal(word)) {
                found = new Marks(Word.Answer.NO, column);
                // A later column may hold a no to everything.
                if (!column.equals(MARKETING)) {
                    return found;
                }
            } else if (TRUE.contains(word) || AGREED.contains(word)) {
                found = found.isNo() ? found : new Marks(Word.Answer.YES, column);
            } else if (isFilled(cells, column)) {
                unclear.add(column);
            }
        }
        if (found.isNo()) {
            return found;
        }
        unclear.forEach(column -> faults.accept(new Fault(column, "must be yes or no")));
        return found;
    }

    boolean isNo() {
        return answer == Word.Answer.NO;
    }

    /** A no to marketing leaves order mails and the like alone. */
    Topic narrow(Topic named) {
        return isNo() && column.equals(MARKETING) && named.notificationType() == null
                ? new Topic(named.channel(), Word.ALL_BULK)
                : named;
    }

    static Stream<String> columns() {
        return Stream.of(OPT_OUT, CONSENT, List.of(STATUS)).flatMap(List::stream);
    }

    /** Digits and crosses could be anything. */
    static boolean looksLikeAnAnswer(JsonNode cell) {
        String word = Column.plain(cell.asString(""));
        return !word.matches("[01x]") && (TRUE.contains(word) || FALSE.contains(word) || AGREED.contains(word));
    }

    private static boolean isRefusal(String word) {
        return LEFT.contains(word) || REFUSED.contains(word);
    }

    private static boolean isFilled(JsonNode cells, String column) {
        return cells.hasNonNull(column) && !cells.path(column).asString("?").matches("[\\s\\p{Pd}]*");
    }

    private static String wordOf(JsonNode cells, String column) {
        return cells.hasNonNull(column) ? Column.plain(cells.path(column).asString("")) : "";
    }
}

package dev.barid.ingress.file.consent;

import dev.barid.tabular.DateParser;
import dev.barid.tabular.model.Column;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import tools.jackson.databind.JsonNode;

/** What a cell of a consent column says, before its heading is taken into account. */
enum ConsentValue {
    EMPTY("na null unknown notset notspecified"),
    TRUE("yes y true t 1 1.0 x on checked ja oui si sim wahr vrai verdadero vero"),
    FALSE("no n false f 0 0.0 off unchecked nein non nao nee falsch faux falso"),
    AGREED("""
            subscribed subscribe optin optedin granted consented given accepted agreed allow allowed permitted
            express explicit implied implicit marketing marketingcontact"""),
    /** As a person's status, these words are neither an opt-in nor an opt-out. */
    ACTIVE("active enabled confirmed"),
    /** These words are an opt-out under any heading. */
    UNSUBSCRIBED("unsubscribed unsubscribe optout optedout donotcontact"),
    /** A mailing tool has stopped writing to the address. */
    DELISTED("blocklisted blacklisted cleaned bounced hardbounced complained"),
    /** The person never agreed, which says nothing against service messages. */
    NEVER_AGREED("""
            notsubscribed nonsubscribed neversubscribed notoptedin nopermissionset nonmarketing nonmarketingcontact
            awaitingconfirmation pendingconfirmation unconfirmed"""),
    /** As {@link #NEVER_AGREED}, but only under a heading that is about consent. */
    PENDING("pending none notgiven"),
    /** These words are an opt-out only under a heading that is about consent. */
    REFUSED("""
            stop revoked denied suppressed blocked declined refused withdrawn removed disabled inactive donotallow
            notallowed donotmail donotemail redacted invalid"""),
    DATE(""),
    OTHER("");

    private static final Map<String, ConsentValue> BY_SPELLING = Stream.of(values())
            .filter(value -> !value.spellings.isEmpty())
            .flatMap(value -> Stream.of(value.spellings.split("\\s+", -1)).map(word -> Map.entry(word, value)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private static final Pattern BLANK = Pattern.compile("[\\s\\p{Pd}\\[\\]{}]*");
    /** SendGrid's list of bounces has the receiving server's code as its status. */
    private static final Pattern PERMANENT_SMTP_STATUS = Pattern.compile("5\\.\\d\\.\\d{1,3}");

    private final String spellings;

    ConsentValue(String spellings) {
        this.spellings = spellings;
    }

    static ConsentValue of(String text) {
        // Nearly every cell is one plain word, and needs none of the patterns.
        ConsentValue word = BY_SPELLING.get(text.toLowerCase(Locale.ROOT));
        if (word != null) {
            return word;
        }
        if (BLANK.matcher(text).matches()) {
            return EMPTY;
        }
        if (PERMANENT_SMTP_STATUS.matcher(text).matches()) {
            return DELISTED;
        }
        ConsentValue known = BY_SPELLING.get(Column.normalize(StringUtils.stripAccents(text)));
        return known != null ? known : DateParser.looksLikeDate(text) ? DATE : OTHER;
    }

    /** Shopify's API, for one, writes a consent as an object with a state. */
    static String textOf(JsonNode cell) {
        if (cell.isString()) {
            return cell.stringValue();
        }
        JsonNode answer = Stream.of("state", "status", "consent")
                .map(cell::path)
                .filter(JsonNode::isValueNode)
                .findFirst()
                .orElse(cell);
        return answer.isContainer() ? answer.toString() : answer.isNull() ? "" : answer.asString("");
    }

    boolean isAnswer() {
        return EnumSet.of(TRUE, FALSE, AGREED, UNSUBSCRIBED, NEVER_AGREED).contains(this);
    }
}

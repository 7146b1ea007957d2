package dev.barid.ingress.file.consent;

import dev.barid.catalog.Channel;
import dev.barid.ingress.file.consent.ConsentColumn.Kind;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A cell, with what its column's heading says about consent.
 *
 * @param isParam whether the column fills a template parameter, and so may hold any text
 */
record ConsentCell(String key, ConsentColumn column, String text, boolean isParam) {
    private static final int MAX_LIST_LENGTH = 300;
    private static final Pattern OPT_OUT_TAG =
            Pattern.compile("(?i)(^|[,;:] *)(unsubscribed|opted[-_ ]?out|do[-_ ]not[-_ ]contact) *($|[,;:])");
    private static final Pattern SINGLE_CHARACTER = Pattern.compile("(?i)\\W*[01xtf]\\W*");

    boolean is(Kind kind) {
        return column.kind() == kind;
    }

    ConsentValue value() {
        return ConsentValue.of(text);
    }

    boolean isBlank() {
        return EnumSet.of(ConsentValue.EMPTY, ConsentValue.FALSE, ConsentValue.PENDING)
                .contains(value());
    }

    /** Digits and single letters other than Y and N could mean anything. */
    boolean isAnswerInWords() {
        return text.length() <= MAX_LIST_LENGTH
                && !SINGLE_CHARACTER.matcher(text).matches()
                && value().isAnswer();
    }

    /** Whether the cell says "unsubscribed" or the like, on its own or as one of the row's tags. */
    boolean hasOptOutTag() {
        return !isParam
                && text.length() <= MAX_LIST_LENGTH
                && OPT_OUT_TAG.matcher(text).find();
    }

    /** Returns the cell's key if it holds the date of its answer. */
    @Nullable
    String dateColumn() {
        return !is(Kind.REFUSAL_REASON) && value() == ConsentValue.DATE ? key : null;
    }

    /** The channels that the cell lists, as Brevo's {@code ['email_marketing']} and Mailchimp's "Email, Direct Mail" do. */
    Optional<Set<Channel>> listedChannels() {
        Set<Channel> listed = HeadingWord.channelsAmong(
                Stream.of(StringUtils.left(text, MAX_LIST_LENGTH).split("[,;|]", -1))
                        .map(HeadingWord::split)
                        .filter(words -> Collections.disjoint(words, HeadingWord.NOT_IN_A_LIST))
                        .flatMap(List::stream)
                        .toList());
        return listed.isEmpty() || !column.channels().isEmpty() ? Optional.empty() : Optional.of(listed);
    }
}

package dev.barid.ingress.file.consent;

import static dev.barid.ingress.file.consent.HeadingWord.BOUNCE;
import static dev.barid.ingress.file.consent.HeadingWord.CONSENT;
import static dev.barid.ingress.file.consent.HeadingWord.DO_NOT;
import static dev.barid.ingress.file.consent.HeadingWord.LIST_REMOVAL;
import static dev.barid.ingress.file.consent.HeadingWord.MARKETING;
import static dev.barid.ingress.file.consent.HeadingWord.MESSAGES;
import static dev.barid.ingress.file.consent.HeadingWord.NEWSLETTER;
import static dev.barid.ingress.file.consent.HeadingWord.NOT;
import static dev.barid.ingress.file.consent.HeadingWord.OPT_OUT;
import static dev.barid.ingress.file.consent.HeadingWord.PERMISSION;
import static dev.barid.ingress.file.consent.HeadingWord.PROMOTION;
import static dev.barid.ingress.file.consent.HeadingWord.REASON;
import static dev.barid.ingress.file.consent.HeadingWord.REFUSAL;
import static dev.barid.ingress.file.consent.HeadingWord.SERVICE;
import static dev.barid.ingress.file.consent.HeadingWord.STATUS;
import static dev.barid.ingress.file.consent.HeadingWord.SUPPRESSIONS;
import static dev.barid.ingress.file.consent.HeadingWord.TIME;
import static dev.barid.ingress.file.consent.HeadingWord.UNRELATED;

import dev.barid.catalog.Channel;
import dev.barid.tabular.model.Column;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * What a column says about consent, as far as its heading tells.
 *
 * @param channels the channels that the heading names; empty for all
 * @param impliesEmail the heading is a mailing tool's and names no channel, so it means e-mail if the file has
 *     addresses
 * @param reach whether an answer is about marketing only, or about all messages
 * @param certain the heading can only be about consent, so a value that is not understood is a fault
 */
record ConsentColumn(Kind kind, Set<Channel> channels, boolean impliesEmail, Reach reach, boolean certain) {
    enum Kind {
        /** "Yes" is an opt-in, as under "Accepts Marketing". */
        AGREES,
        /** "Yes" is an opt-out, as under "Do Not Email". */
        REFUSES,
        /** Holds a word such as "unsubscribed". */
        STATUS,
        AGREED_AT,
        REFUSED_AT,
        /** A column such as "UNSUB_REASON", which is filled only for someone who has opted out. */
        REFUSAL_REASON,
        /** Looks like consent, but the hub cannot tell to what, or which way round. */
        UNKNOWN,
        ORDINARY
    }

    enum Reach {
        MARKETING,
        /** An opt-in covers everything, but an opt-out only marketing, which is what shops ask about. */
        UNSPECIFIED,
        EVERYTHING
    }

    /** The hub's own headings, under which an opt-out covers everything. */
    static final List<String> OWN_OPT_OUT_HEADINGS =
            List.of("optedout", "optout", "unsubscribed", "suppressed", "unsubscribedat", "optedoutat");

    private static final List<String> OWN_OPT_IN_HEADINGS = List.of("granted", "consent", "subscribed", "status");
    private static final int MAX_HEADING_LENGTH = 300;

    /**
     * Headings that hold no answer: links, counts and the like, and a double opt-in, which people who did agree may
     * lack.
     */
    private static final Pattern NO_ANSWER = Pattern.compile(
            "(number|no) of .*|(total|soft) .*|.*double ?opt.*|marketing emails bounced|(.*confirmation|clean) status|mailing state"
                    + "|.* (url|link|token|id|count|rate|score|level|version|opened|clicked|sent|delivered|replied)"
                    + "|.*(consent|opt in) text|.*(updated|changed|modified)( at| on| date)?");

    private static final Pattern SURELY_CONSENT = Pattern.compile("""
            consent|unsub|\\bopt(ed|s)? ?(in|out)\\b|optout|(block|black|deny) ?list|suppress|\\b(gdpr|dsgvo|rgpd|dnc)\\b\
            |\\b(do not|don t|dont) .*(contact|mail|text|sms|send|market|messag|disturb)\
            |einwillig|zustimm|abgemeld|abmeld|abbestell|werbesperre|widerspruch|desabonn|desinscri|desuscri|descadastr\
            |disiscri|consenso|toestemming|afgemeld|uitgeschreven|zgoda|samtyc?k|соглас|рассылк|отпис|配信停止|配信希望|退订""");

    private static final Pattern MAYBE_CONSENT = Pattern.compile("""
            marketing|newsletter|subscri|permission|promo|offers|advert|mailing|(contact|mail|text)able|be contacted|notif\
            |(ok|can|may|allow|accept|agree|want|receiv|send|keep).*(contact|mail|text|sms|messag|news|update|inform)\
            |(mail|text|sms|contact|communicat).*(ok|allow|pref|alert)\
            |^(stop|block|exclu|remove|spam|complain)|werb|kontakt|abonn|suscri|iscri|publici|nieuwsbrief|boletin""");

    static ConsentColumn of(String heading) {
        // Salesforce writes custom fields as package__Name__c. HubSpot puts a subscription's name behind a colon.
        String text = StringUtils.stripAccents(StringUtils.left(heading, MAX_HEADING_LENGTH))
                .replaceAll("__c$|^\\w+?__(?=.+__c$)|(?i)^confirmed (?=opt)", "")
                .replaceFirst("(?i)^(opted out of email):.*", "$1");
        String spaced = text.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})|[^\\p{L}]+", " ")
                .strip()
                .toLowerCase(Locale.ROOT);
        if (NO_ANSWER.matcher(spaced).matches()) {
            return ofKind(Kind.ORDINARY, false);
        }
        List<HeadingWord> words = HeadingWord.split(text);
        if (words.contains(UNRELATED) && HeadingWord.channelsAmong(words).isEmpty()) {
            return ofKind(Kind.ORDINARY, false);
        }
        return read(words, Column.normalize(text)).orElseGet(() -> {
            boolean sure = SURELY_CONSENT.matcher(spaced).find();
            return ofKind(sure || MAYBE_CONSENT.matcher(spaced).find() ? Kind.UNKNOWN : Kind.ORDINARY, sure);
        });
    }

    private static ConsentColumn ofKind(Kind kind, boolean certain) {
        return new ConsentColumn(kind, Set.of(), false, Reach.UNSPECIFIED, certain);
    }

    private static Optional<ConsentColumn> read(List<HeadingWord> words, String normalized) {
        Set<Channel> channels = HeadingWord.channelsAmong(words);
        boolean marketing = hasAny(words, MARKETING, NEWSLETTER, PROMOTION);
        boolean hasSubject = marketing || !channels.isEmpty() || hasAny(words, SERVICE, MESSAGES, CONSENT);
        // At the end, as in "Contact no", "no" is short for number.
        boolean negated = hasAny(words, DO_NOT, NOT) && words.get(words.size() - 1) != NOT;
        boolean refusal =
                hasAny(words, OPT_OUT, LIST_REMOVAL, SUPPRESSIONS, BOUNCE) || (hasSubject && words.contains(REFUSAL));
        // On its own, "Service" or "Contacted" asks nothing.
        boolean asks = marketing
                || !channels.isEmpty()
                || words.contains(CONSENT)
                || (hasSubject && (negated || words.contains(PERMISSION)));
        if (!refusal && !asks && !words.contains(STATUS)) {
            return Optional.empty();
        }
        boolean certain = hasAny(words, CONSENT, OPT_OUT, LIST_REMOVAL, SUPPRESSIONS, DO_NOT, MARKETING, NEWSLETTER)
                || (hasSubject && hasAny(words, PERMISSION, REFUSAL))
                || words.containsAll(List.of(BOUNCE, TIME));
        // Zoho, like Mailchimp, dates and explains an unsubscribe from e-mail without naming the channel.
        boolean impliesEmail = channels.isEmpty()
                && (hasAny(words, NEWSLETTER, LIST_REMOVAL, BOUNCE) || normalized.matches("unsubscribed(time|mode)"));
        boolean everything = hasAny(words, DO_NOT, SERVICE)
                || OWN_OPT_OUT_HEADINGS.contains(normalized)
                || OWN_OPT_IN_HEADINGS.contains(normalized);
        return Optional.of(new ConsentColumn(
                kindOf(words, refusal != negated, certain),
                channels,
                impliesEmail,
                marketing ? Reach.MARKETING : everything ? Reach.EVERYTHING : Reach.UNSPECIFIED,
                certain));
    }

    private static Kind kindOf(List<HeadingWord> words, boolean refuses, boolean certain) {
        if (words.contains(REASON) || words.contains(SUPPRESSIONS)) {
            return refuses ? Kind.REFUSAL_REASON : Kind.ORDINARY;
        }
        if (words.contains(TIME)) {
            return refuses ? Kind.REFUSED_AT : words.contains(CONSENT) ? Kind.AGREED_AT : Kind.ORDINARY;
        }
        if (refuses) {
            return Kind.REFUSES;
        }
        return words.contains(STATUS) && !certain ? Kind.STATUS : Kind.AGREES;
    }

    private static boolean hasAny(List<HeadingWord> words, HeadingWord... wanted) {
        return Stream.of(wanted).anyMatch(words::contains);
    }
}

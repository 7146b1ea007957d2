package dev.barid.provider.smtp;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.barid.provider.smtp.IncomingMail.Fields;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.ReceiptStatus;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.support.email.BounceCause;
import jakarta.mail.MessagingException;
import java.io.IOException;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.util.StringUtils;

/** Reads a bounce or a complaint as receipts for the attempt that its token names. */
record BounceParser(IncomingMail mail, AttemptId attempt) {
    /** The headers that name a mail's recipient. A bounce goes to the envelope sender, which holds the token. */
    private static final List<String> ADDRESSED_TO = List.of("To", "Delivered-To", "X-Original-To", "Envelope-To");

    private static final Map<String, ReceiptStatus> ACTIONS = Map.of(
            "failed", ReceiptStatus.FAILED,
            "expired", ReceiptStatus.FAILED,
            "delayed", ReceiptStatus.ACCEPTED,
            "relayed", ReceiptStatus.ACCEPTED,
            "expanded", ReceiptStatus.ACCEPTED,
            "delivered", ReceiptStatus.DELIVERED);

    /** Other kinds of feedback, such as auth-failure and not-spam, are not opt-outs. */
    private static final Set<String> COMPLAINTS = Set.of("abuse", "fraud", "opt-out");

    private static final Pattern ALIAS = Pattern.compile("(?i)\\b(expanded|generated)\\s+from\\b");
    private static final Pattern ADDRESS = Pattern.compile("(?<![\\w.+='-])[\\w.+='-]++@[\\w.-]*\\w");
    private static final Pattern UNKNOWN_USER = Pattern.compile("(?i)user unknown|unknown user");
    private static final Pattern AFTER_CONTENT =
            Pattern.compile("(?i)end\\s+of\\s+data|(reply\\s+to|>>>|command)\\s+data\\b");

    /** The hub sends each mail to one recipient, so more are the members of an alias, or a forgery by a recipient. */
    private static final int MAX_RECIPIENTS = 20;

    private static final int MAX_CHARACTERS_KEPT = 2_000;

    /** Empty for anything but a report with a genuine token: a person's mail, an auto-reply, a forgery. */
    static List<ProviderEvent> eventsIn(byte[] source, BounceTokens tokens) {
        try {
            var mail = IncomingMail.parse(source);
            return attemptOf(mail, tokens)
                    .map(attempt -> new BounceParser(mail, attempt).events())
                    .orElse(List.of());
        } catch (MessagingException | IOException | RuntimeException malformed) {
            // Unchecked exceptions are caught too, or a mail that breaks the parser would be retried for ever.
            return List.of();
        }
    }

    /** A complaint, or a bounce through a relay that rewrites the sender, has the token only in what it quotes. */
    private static Optional<AttemptId> attemptOf(IncomingMail mail, BounceTokens tokens) {
        return tokens.findIn(Stream.of(
                        mail.status().stream().map(block -> block.get("Original-Envelope-Id")),
                        ADDRESSED_TO.stream().map(mail.headers()::get),
                        Stream.of(mail.feedback().text(), mail.returned().text()))
                .flatMap(places -> places)
                .collect(joining(" ")));
    }

    private List<ProviderEvent> events() {
        Fields feedback = mail.feedback();
        if (feedback.has("Feedback-Type")) {
            return COMPLAINTS.contains(firstWord(feedback.get("Feedback-Type"))) ? complaint() : List.of();
        }
        if (isOutlookComplaint()) {
            return complaint();
        }
        List<Fields> recipients =
                mail.status().stream().filter(block -> block.has("Action")).toList();
        if (!recipients.isEmpty()) {
            return recipients.stream()
                    .limit(MAX_RECIPIENTS)
                    .map(recipient -> ofRecipient(recipient, recipients.size() == 1))
                    .toList();
        }
        return FreeTextBounce.is(mail) ? List.of(ofFreeText()) : List.of();
    }

    /** Outlook.com's complaint is only the original mail, with a header added. */
    private boolean isOutlookComplaint() {
        return mail.returned().has("X-HmXmrOriginalRecipient")
                && mail.headers().get("Subject").toLowerCase(Locale.ROOT).startsWith("complaint about message");
    }

    private List<ProviderEvent> complaint() {
        String raw = mail.feedback().text();
        return List.of(receipt("complaint", ReceiptStatus.NOTED, Refusal.OPTED_OUT, "", raw));
    }

    private ProviderEvent ofRecipient(Fields recipient, boolean alone) {
        String actionName = firstWord(recipient.get("Action"));
        String action = ACTIONS.containsKey(actionName) ? actionName : "unknown";
        ReceiptStatus status = ACTIONS.getOrDefault(action, ReceiptStatus.UNMAPPED);
        String reply = recipient.get("Diagnostic-Code");
        String code = codeIn(recipient.get("Status") + " " + reply);
        Refusal refusal = null;
        if (action.equals("expired")) {
            refusal = Refusal.EXPIRED_AT_PROVIDER;
        } else if (status == ReceiptStatus.FAILED) {
            // The text for people often lists every possible cause, so it counts only where no reply is quoted.
            String serverReply = reply.isEmpty() ? mail.explanation() : reply;
            boolean forwarded = differ(recipient.get("Original-Recipient"), recipient.get("Final-Recipient"));
            refusal = refusalFor(codeIn(recipient.get("Status")), serverReply, forwarded || !alone);
        }
        return receipt(action, status, refusal, code, recipient.text());
    }

    private ProviderEvent ofFreeText() {
        String text = mail.explanation();
        boolean behindAlias = ALIAS.matcher(text).find()
                || mail.headers().get("X-Failed-Recipients").contains(",");
        return receipt("failed", ReceiptStatus.FAILED, refusalFor("", text, behindAlias), codeIn(text), text);
    }

    /** @param forwarded the mail failed at another mailbox, which proves nothing about the address that forwarded it */
    private Refusal refusalFor(String status, String serverReply, boolean forwarded) {
        BounceCause cause = BounceCause.of(status, serverReply);
        if (cause != BounceCause.NO_MAILBOX && cause != BounceCause.MAILBOX_UNAVAILABLE) {
            return cause.refusal();
        }
        if (forwarded
                || namesOnlyOtherAddresses()
                || BounceCause.of("", mail.explanation()) == BounceCause.MAILBOX_FULL) {
            return Refusal.UNREACHABLE;
        }
        // A server that took the recipient, and says "user unknown" once it has seen the mail, may be filtering.
        boolean filtered = BounceCause.of(codeIn(status + " " + serverReply), "") != BounceCause.NO_MAILBOX
                && UNKNOWN_USER.matcher(serverReply).find()
                && AFTER_CONTENT.matcher(serverReply + " " + mail.explanation()).find();
        return (filtered ? BounceCause.MAILBOX_UNAVAILABLE : cause).refusal();
    }

    /** Detects a forward that the reporting server did not know of: the report does not name the mail's recipient. */
    private boolean namesOnlyOtherAddresses() {
        String report = mail.status().stream().map(Fields::text).collect(joining(" ")) + " " + mail.explanation();
        return mail.returned().has(BounceTokens.HEADER)
                && differ(mail.returned().get("To"), report);
    }

    private static boolean differ(String one, String other) {
        Set<String> these = addressesIn(one);
        Set<String> those = addressesIn(other);
        return !these.isEmpty() && !those.isEmpty() && Collections.disjoint(these, those);
    }

    private static Set<String> addressesIn(String text) {
        return ADDRESS.matcher(text.toLowerCase(Locale.ROOT))
                .results()
                .map(MatchResult::group)
                .collect(toSet());
    }

    private ProviderEvent receipt(
            String status, ReceiptStatus receiptStatus, @Nullable Refusal refusal, String code, String raw) {
        String kept = StringUtils.truncate(raw, MAX_CHARACTERS_KEPT);
        String eventId = attempt + " " + status + " " + code;
        return new ProviderEvent.Receipt(
                attempt, "", status, receiptStatus, refusal, code.isEmpty() ? null : code, kept, eventId);
    }

    /** Some servers always say 5.0.0, and have the cause only in the reply that they quote. */
    private static String codeIn(String text) {
        List<String> codes = BounceCause.STATUS_CODE
                .matcher(text)
                .results()
                .map(MatchResult::group)
                .toList();
        return codes.stream()
                .filter(code -> !code.endsWith(".0.0"))
                .findFirst()
                .orElse(codes.isEmpty() ? "" : codes.get(0));
    }

    private static String firstWord(String value) {
        return value.toLowerCase(Locale.ROOT).replaceFirst("(?s)[\\s(].*", "");
    }
}

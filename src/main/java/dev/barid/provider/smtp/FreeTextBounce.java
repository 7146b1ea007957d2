package dev.barid.provider.smtp;

import java.util.regex.Pattern;

/** Tells a bounce with no status part, as Exim and qmail write it, from a delay warning or a person's auto-reply. */
final class FreeTextBounce {
    private static final Pattern MAIL_SYSTEM =
            Pattern.compile("(?i)mail(er)?[ ._-]?daemon|post_?master|mail[ .]deliver|^<>$");
    /** Matches only the start of a subject, as the rest may repeat the original subject. */
    private static final Pattern FAILURE_SUBJECT = Pattern.compile(
            "(?i)undeliver(able|ed)|returned mail|failure notice|mail (failure|system error)|(mail )?delivery (status notification \\()?fail");

    private static final Pattern NO_FAILURE_SUBJECT = Pattern.compile("(?i)warning|(delivery )?delay|[^:]*\\(delay\\)"
            + "|auto(matic)?[ -]?(reply|response)|out of (the )?office");
    private static final Pattern DELAY = Pattern.compile("(?i)warning (message )?only|only a (temporary|warning)"
            + "|not\\s+need\\s+to\\s+resend|(has\\s+been|is|action:)\\s+delayed|not\\s+yet\\s+been\\s+delivered"
            + "|will\\s+(be\\s+retried|retry|keep\\s+trying|continue)");
    private static final Pattern FAILURE = Pattern.compile("(?i)fail|error|undeliver|unable to|rejected|\\b5[05]\\d\\b"
            + "|n[o']t\\s+(be\\s+|able\\s+to\\s+)?(deliver|reach)|delivery problems");

    private FreeTextBounce() {}

    /** An auto-reply also comes to the envelope's sender, and may say that a mailbox is no longer in use. */
    static boolean is(IncomingMail mail) {
        String subject = mail.headers().get("Subject");
        boolean hasFailureHeader = mail.headers().has("X-Failed-Recipients");
        boolean hasSubject = FAILURE_SUBJECT.matcher(subject).lookingAt();
        boolean fromMailSystem = MAIL_SYSTEM.matcher(mail.headers().get("From")).find()
                || (hasSubject && mail.headers().get("Return-Path").equals("<>"));
        boolean failed = hasSubject || FAILURE.matcher(mail.explanation()).find();
        boolean isOther = NO_FAILURE_SUBJECT.matcher(subject).lookingAt()
                || DELAY.matcher(mail.explanation()).find();
        return (hasFailureHeader || (fromMailSystem && failed)) && !isOther;
    }
}

package dev.barid.simulator.smtp;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.simulator.core.message.ForcedRecipients;
import dev.barid.simulator.core.message.MessageCall;

/** The bounce report (RFC 3464) that a mail server sends back to the envelope's sender. */
public final class SimulatedBounce {
    private SimulatedBounce() {}

    /**
     * The raw report on a mail that the relay accepted. The simulator has no mailbox, so the caller delivers it.
     *
     * @param action such as {@code failed} or {@code delayed}
     * @param status such as {@code 5.1.1}
     */
    public static byte[] of(MessageCall mail, String action, String status) {
        return """
                Return-Path: <>
                From: Mail Delivery System <MAILER-DAEMON@%1$s>
                To: %2$s
                Subject: Delivery Status Notification
                Auto-Submitted: auto-replied
                MIME-Version: 1.0
                Content-Type: multipart/report; report-type=delivery-status;
                 boundary="report"

                --report
                Content-Type: text/plain; charset=us-ascii

                This is a report on your mail to %3$s.

                --report
                Content-Type: message/delivery-status

                Reporting-MTA: dns; %1$s

                Final-Recipient: rfc822; %3$s
                Action: %4$s
                Status: %5$s
                Diagnostic-Code: smtp; %6$s50 %5$s
                 Simulated report

                --report
                Content-Type: text/rfc822-headers

                Message-ID: %7$s
                To: %3$s

                --report--
                """.formatted(
                        ForcedRecipients.DOMAIN,
                        mail.fields().get("envelope-from"),
                        mail.to(),
                        action,
                        status,
                        status.charAt(0),
                        mail.messageId())
                .replace("\n", "\r\n")
                .getBytes(UTF_8);
    }
}

package dev.barid.simulator.smtp;

import dev.barid.simulator.core.faults.FaultGate.Arrival;
import dev.barid.simulator.core.faults.Faults;
import dev.barid.simulator.core.faults.UnansweredCalls.OpenCall;
import dev.barid.simulator.core.message.CallEnding;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.subethamail.smtp.DropConnectionException;
import org.subethamail.smtp.MessageHandler;
import org.subethamail.smtp.RejectException;
import org.subethamail.smtp.server.Session;

/** One message, from MAIL FROM to the reply to its final dot. Each RCPT TO counts as a call and meets the faults. */
final class SmtpTransaction implements MessageHandler {
    private record Recipient(String address, Instant arrivedAt) {}

    private final SmtpSimulator provider;
    private final Session session;
    private final Clock clock;
    private final List<Recipient> recipients = new ArrayList<>();
    private final CountDownLatch dropped = new CountDownLatch(1);
    private Faults faults;
    private String sender = "";

    SmtpTransaction(SmtpSimulator provider, Session session, Clock clock) {
        this.provider = provider;
        this.session = session;
        this.clock = clock;
        this.faults = provider.faults();
    }

    @Override
    public void from(String address) throws RejectException {
        sender = address;
        // A pooled connection may have logged in before the fault was set, and must meet the fault too.
        boolean revoked = faults.refusedLogin() && session.isAuthenticated();
        SmtpRefusal refusal = revoked ? SmtpRefusal.LOGIN_REVOKED : SmtpForcedAddresses.refusalAtMail(address);
        if (refusal != null) {
            throw refuse(refusal, ReceivedMail.envelopeOnly(sender), List.of(new Recipient("", clock.instant())));
        }
    }

    @Override
    public void recipient(String address) throws RejectException {
        Arrival arrival = provider.gate.admit();
        faults = arrival.faults();
        var recipient = new Recipient(address, arrival.at());
        SmtpRefusal forced = SmtpRefusal.askedForBy(faults);
        SmtpRefusal refusal = switch (arrival.errorStatus()) {
            case 0 -> forced != null ? forced : SmtpForcedAddresses.refusalAtRcpt(address);
            case 429 -> SmtpRefusal.THROTTLED;
            default -> SmtpRefusal.LOCAL_ERROR;
        };
        if (refusal != null) {
            throw refuse(refusal, ReceivedMail.envelopeOnly(sender), List.of(recipient));
        }
        recipients.add(recipient);
    }

    @Override
    public String data(InputStream data) throws RejectException, IOException {
        byte[] content = data.readNBytes(SmtpSimulator.MAX_MESSAGE_BYTES);
        boolean tooBig = data.transferTo(OutputStream.nullOutputStream()) > 0;
        // The dot ends the transaction whatever the reply, but SubEthaSMTP leaves it open after a refusal.
        session.resetMailTransaction();
        ReceivedMail mail = tooBig ? null : ReceivedMail.parse(sender, content);
        if (mail == null) {
            throw refuse(
                    tooBig ? SmtpRefusal.TOO_BIG : SmtpRefusal.UNREADABLE,
                    ReceivedMail.envelopeOnly(sender),
                    recipients);
        }
        for (Recipient recipient : recipients) {
            SmtpRefusal refusal = SmtpForcedAddresses.refusalAtDot(recipient.address());
            if (refusal != null) {
                throw refuse(refusal, mail, recipients);
            }
        }
        return accept(mail);
    }

    @Override
    public void done() {
        // Nothing is held beyond the reply.
    }

    private String accept(ReceivedMail mail) throws DropConnectionException {
        String queueId = HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
        String messageId = mail.fields().getOrDefault("Message-ID", queueId);
        CallEnding ending = recipients.stream()
                .map(recipient -> provider.endingFor(recipient.address(), faults))
                .filter(forced -> forced != CallEnding.REPLY)
                .findFirst()
                .orElse(CallEnding.REPLY);
        OpenCall caller = waitingCaller();
        log(mail, recipients, ending.statusSeenByCaller(250), messageId);
        pause(faults.latency());
        if (ending == CallEnding.HANG) {
            ignoreCallerUntilItLeaves();
        }
        if (ending == CallEnding.REPLY && caller.claim()) {
            return "2.0.0 Ok: queued as " + queueId;
        }
        caller.drop();
        throw dropWithoutReply();
    }

    private RejectException refuse(SmtpRefusal refusal, ReceivedMail mail, List<Recipient> refused) {
        OpenCall caller = waitingCaller();
        log(mail, refused, refusal.code(), null);
        pause(refusal.closesConnection() ? Duration.ZERO : faults.latency());
        return caller.claim() ? refusal.toException() : dropWithoutReply();
    }

    private OpenCall waitingCaller() {
        return provider.unanswered.add(() -> {
            session.quit();
            dropped.countDown();
        });
    }

    private void log(ReceivedMail mail, List<Recipient> to, int status, @Nullable String acceptedAs) {
        for (Recipient recipient : to) {
            provider.callLog.add(mail.asCall(recipient.arrivedAt(), recipient.address(), status, acceptedAs));
        }
    }

    private void pause(Duration latency) {
        try {
            dropped.await(latency.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void ignoreCallerUntilItLeaves() {
        try {
            session.getRawInput().transferTo(OutputStream.nullOutputStream());
        } catch (IOException ignored) {
            // A reset of the connection, a drop or the idle timeout has ended the hang.
        }
    }

    /** The socket is closed first, so the reply that SubEthaSMTP makes of this exception reaches no one. */
    private DropConnectionException dropWithoutReply() {
        session.quit();
        return new DropConnectionException();
    }
}

package dev.barid.provider.smtp;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.message.BounceMailbox;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.BlockingSender;
import dev.barid.provider.support.email.MailStatusCodes;
import dev.barid.provider.support.oauth.AccessTokens;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.pool2.impl.GenericObjectPool;
import org.apache.commons.pool2.impl.GenericObjectPoolConfig;
import org.jspecify.annotations.Nullable;

final class SmtpAdapter implements BlockingSender {
    private final GenericObjectPool<SmtpConnection> pool;
    private final Session session;
    private final Context context;
    private final @Nullable MailboxSettings mailbox;
    private final @Nullable Dkim dkim;
    private final @Nullable AccessTokens relayTokens;
    private final @Nullable AccessTokens mailboxTokens;

    SmtpAdapter(SmtpProvider.Settings settings, @Nullable MailboxSettings mailbox, Context context) {
        var config = new GenericObjectPoolConfig<SmtpConnection>();
        // The hub's concurrency limit bounds the connections, so the pool never has to wait.
        config.setMaxTotal(-1);
        config.setMaxIdle(context.maxInFlight());
        config.setTestOnBorrow(true);
        config.setMinEvictableIdleDuration(Duration.ofSeconds(30));
        config.setTimeBetweenEvictionRuns(Duration.ofSeconds(10));
        config.setNumTestsPerEvictionRun(-1);
        config.setJmxEnabled(false);
        this.session = SmtpSessions.open(settings, context);
        MailCredentials login = settings.login();
        this.relayTokens = login == null ? null : login.openTokens(context);
        this.mailboxTokens = mailbox == null ? null : mailbox.login().openTokens(context);
        this.dkim = settings.dkim();
        this.pool = new GenericObjectPool<>(
                new SmtpConnectionFactory(settings, session, context.defaultSender(), relayTokens), config);
        this.context = context;
        this.mailbox = mailbox;
    }

    @Override
    public Optional<BounceMailbox> bounceMailbox() {
        return Optional.ofNullable(mailbox)
                .map(settings -> settings.mailboxFor().apply(context, mailboxTokens));
    }

    @Override
    public CallOutcome sendBlocking(OutboundMessage message, CallGate gate) {
        OutgoingMail mail;
        SmtpConnection connection;
        try {
            Instant now = context.clock().instant();
            mail = new OutgoingMail(session, message, now);
            if (dkim != null) {
                dkim.sign(mail, now);
            }
        } catch (MessagingException | IOException e) {
            return Refusal.REJECTED.outcome("malformed_message");
        }
        if (mailbox != null) {
            mail.bounceTo(mailbox, new BounceTokens(context::sign).of(message.attempt()));
        }
        try {
            connection = pool.borrowObject();
        } catch (Exception e) {
            return e instanceof CallFailedException failed
                    ? failed.outcome()
                    : SmtpReplies.broken(SmtpReplies.Stage.SESSION);
        }
        CallOutcome outcome = SmtpReplies.broken(SmtpReplies.Stage.FINAL_DOT);
        try {
            outcome = gate.awaitPermit() ? connection.submit(mail) : CallGate.WITHHELD;
            return outcome;
        } finally {
            // After a failure the relay's state is unknown.
            if (outcome.failedAs(failure -> failure != Failure.WITHHELD).isPresent()) {
                connection.retire();
            }
            // invalidateObject would connect again at once, and throw if the relay is down.
            pool.returnObject(connection);
        }
    }

    @Override
    public boolean reportsFailures() {
        return mailbox != null;
    }

    @Override
    public void close() {
        pool.close();
        Stream.of(relayTokens, mailboxTokens).filter(Objects::nonNull).forEach(AccessTokens::close);
    }

    @Override
    public Optional<String> providerName() {
        return Optional.of("The mail server");
    }

    @Override
    public Optional<Explanation> explain(String code) {
        return SmtpReplies.OWN_CODES.explain(code).or(() -> MailStatusCodes.explain(code));
    }
}

package dev.barid.provider.smtp;

import jakarta.mail.Session;
import jakarta.mail.util.StreamProvider;
import java.time.Duration;
import java.util.Properties;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.eclipse.angus.mail.util.MailStreamProvider;
import org.springframework.scheduling.concurrent.CustomizableThreadFactory;

/** Sets Jakarta Mail up to send many mails cheaply. */
final class SmtpSessions {
    /** By default, each connection would have a thread of its own to time its writes. */
    private static final ScheduledExecutorService WRITE_TIMER = writeTimer();

    static {
        // Unless its provider is named, the library searches every jar for it, several times for each mail.
        System.getProperties().putIfAbsent(StreamProvider.class.getName(), MailStreamProvider.class.getName());
    }

    private SmtpSessions() {}

    static Session open(SmtpProvider.Security security, Duration timeout) {
        Properties properties = security.properties("smtp", timeout);
        properties.setProperty("mail.smtp.quitwait", "false");
        properties.put("mail.smtp.executor.writetimeout", WRITE_TIMER);
        properties.put("mail.smtp.socketFactory", new NoDelaySockets());
        properties.setProperty("mail.smtp.socketFactory.fallback", "false");
        return Session.getInstance(properties);
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The task lives as long as the process.
    private static ScheduledExecutorService writeTimer() {
        var threads = new CustomizableThreadFactory("smtp-write-timer-");
        threads.setDaemon(true);
        var timer = new ScheduledThreadPoolExecutor(1, threads);
        timer.setRemoveOnCancelPolicy(true);
        // The thread wakes whenever a new task is the earliest. With this one ahead, a write's timeout never is.
        timer.scheduleWithFixedDelay(() -> {}, 1, 1, TimeUnit.SECONDS);
        return timer;
    }
}

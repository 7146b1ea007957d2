package dev.barid.testing;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.UnsynchronizedAppenderBase;
import dev.barid.infra.db.PlanningJdbcTemplate;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.LoggerFactory;

/** The distinct statements that the hub's own code has run, as Spring logs them. A test's own are left out. */
public final class StatementLog extends UnsynchronizedAppenderBase<ILoggingEvent> {
    private final Set<String> statements = ConcurrentHashMap.newKeySet();

    /** A hub's start resets the logging, so each test does this anew. */
    void begin() {
        statements.clear();
        var logger = (Logger) LoggerFactory.getLogger(PlanningJdbcTemplate.class);
        logger.setLevel(Level.DEBUG);
        logger.setAdditive(false);
        start();
        logger.addAppender(this);
    }

    @Override
    protected void append(ILoggingEvent event) {
        String line = event.getFormattedMessage();
        if (line.startsWith("Executing") && line.endsWith("]")) {
            String sql = line.substring(line.indexOf('[') + 1, line.length() - 1);
            if (!statements.contains(sql) && isCalledByHub()) {
                statements.add(sql);
            }
        }
    }

    private static boolean isCalledByHub() {
        return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(frames -> frames.map(StackWalker.StackFrame::getDeclaringClass)
                        .filter(type -> type.getName().startsWith("dev.barid.")
                                && type != StatementLog.class
                                && type != PlanningJdbcTemplate.class)
                        .findFirst()
                        .filter(type -> !type.getName().startsWith("dev.barid.bench."))
                        .filter(type -> !type.getProtectionDomain()
                                .getCodeSource()
                                .equals(StatementLog.class.getProtectionDomain().getCodeSource()))
                        .isPresent());
    }

    /** Since the test began, or since this was last called. */
    public Set<String> take() {
        Set<String> taken = Set.copyOf(statements);
        statements.removeAll(taken);
        return taken;
    }
}

package dev.barid.infra.alert;

import dev.barid.infra.db.Database;
import dev.barid.infra.memory.ContentMemory;
import java.time.Duration;
import java.util.UUID;
import org.apache.camel.Exchange;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/** Logs the failures of work that will be retried, so that an outage gives an occasional line and not a flood. */
@Component
public class ThrottledLog {
    private static final Logger LOG = LoggerFactory.getLogger(ThrottledLog.class);

    private final LogThrottle throttle = new LogThrottle(Duration.ofSeconds(30));

    public void reportRouteFailure(Exchange exchange, Exception failure) {
        report("Route " + exchange.getFromRouteId(), failure);
    }

    /** Adds the id of the failed work to the log line, as the field {@code idName}. */
    public void report(String work, Throwable failure, String idName, UUID id) {
        try (var ignored = MDC.putCloseable(idName, id.toString())) {
            report(work, failure);
        }
    }

    public void report(String work, Throwable failure) {
        if (failure instanceof ContentMemory.Exhausted) {
            reportOutage("memory for large notifications", failure);
        } else if (Database.isOutage(failure)) {
            reportOutage("database", failure);
        } else if (failure instanceof org.springframework.jms.JmsException) {
            reportOutage("broker", failure);
        } else if (throttle.shouldLog(work + failure.getClass())) {
            LOG.error("{} failed", work, failure);
        }
    }

    private void reportOutage(String server, Throwable failure) {
        if (throttle.shouldLog(server)) {
            LOG.warn(
                    "The {} is unavailable, and work waits: {}",
                    server,
                    NestedExceptionUtils.getMostSpecificCause(failure).toString());
        }
    }
}

package dev.barid.platform.alert;

import dev.barid.platform.database.Database;
import dev.barid.platform.memory.ContentMemory;
import java.time.Duration;
import java.util.UUID;
import org.apache.camel.Exchange;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.stereotype.Component;

/** Logs the failures of work that is tried again, so that an outage is a line now and then rather than a flood. */
@Component
public class Trouble {
    private static final Logger LOG = LoggerFactory.getLogger(Trouble.class);

    private final Quiet quiet = new Quiet(Duration.ofSeconds(30));

    public void inRoute(Exchange exchange, Exception failure) {
        report("Route " + exchange.getFromRouteId(), failure);
    }

    /** For a failure of one piece of work, whose id becomes a field of the line. */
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
        } else if (quiet.isFirst(work + failure.getClass())) {
            LOG.error("{} failed", work, failure);
        }
    }

    private void reportOutage(String server, Throwable failure) {
        if (quiet.isFirst(server)) {
            LOG.warn(
                    "The {} is unavailable, and work waits: {}",
                    server,
                    NestedExceptionUtils.getMostSpecificCause(failure).toString());
        }
    }
}

package dev.barid.queue.dispatch;

import dev.barid.infra.db.Database;
import org.apache.camel.NamedNode;
import org.apache.camel.Processor;
import org.apache.camel.Route;
import org.apache.camel.RuntimeCamelException;
import org.apache.camel.spi.Policy;
import org.apache.commons.lang3.function.Failable;
import org.springframework.stereotype.Component;

/** Runs the steps that it wraps in one transaction, on the connections of the batch's class. */
@Component
public class ClaimTransaction implements Policy {
    private final Database database;

    ClaimTransaction(Database database) {
        this.database = database;
    }

    @Override
    public void beforeWrap(Route route, NamedNode definition) {}

    @Override
    public Processor wrap(Route route, Processor steps) {
        return exchange -> {
            Dispatch batch = exchange.getMessage().getMandatoryBody(Dispatch.class);
            database.runInTransaction(batch.trafficClass().pool(), () -> {
                Failable.run(() -> steps.process(exchange));
                if (exchange.getException() != null) {
                    throw RuntimeCamelException.wrapRuntimeException(exchange.getException());
                }
            });
        };
    }
}

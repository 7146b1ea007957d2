package dev.barid.channel.push;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Tenant;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.receipt.ReceiptProcessor;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Problem;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ReceiptStatus;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Takes an app's report that a push arrived or was opened, because push services send no receipts. */
@Component
public class PushReportService {
    public enum Kind {
        DELIVERED(ReceiptStatus.DELIVERED),
        OPENED(ReceiptStatus.READ);

        private final ReceiptStatus status;

        Kind(ReceiptStatus status) {
            this.status = status;
        }
    }

    private final ReceiptProcessor receipts;
    private final DeliveryStore deliveries;
    private final Database database;

    PushReportService(ReceiptProcessor receipts, DeliveryStore deliveries, Database database) {
        this.receipts = receipts;
        this.deliveries = deliveries;
        this.database = database;
    }

    /** Records a report from the app itself, through the signed link in the push. */
    public void record(AttemptId attempt, Kind kind) {
        database.runInTransaction(Pool.RECIPIENTS, () -> {
            if (deliveries.read(List.of(attempt.work())).isEmpty()) {
                throw Problem.notFound("delivery");
            }
            receipts.recordFromApp(List.of(attempt), kind.status);
        });
    }

    /** Records a report from the tenant's server. */
    public void record(Tenant tenant, UUID id, Kind kind) {
        database.runInTransaction(Pool.RECIPIENTS, () -> {
            Delivery delivery = deliveries.find(tenant.name(), id).orElseThrow(() -> Problem.notFound("delivery"));
            if (delivery.plan().channel() != Channel.PUSH || !delivery.mayHaveBeenSent()) {
                throw Problem.wrongState("Only a push that was sent can be reported.");
            }
            receipts.recordFromApp(List.of(new AttemptId(id, delivery.tries().calls())), kind.status);
        });
    }
}

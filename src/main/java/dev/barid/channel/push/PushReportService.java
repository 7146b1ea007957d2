package dev.barid.channel.push;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Tenant;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.DeliveryStore;
import dev.barid.delivery.receipt.AppReceiptRecorder;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Problem;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ReceiptStatus;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Push has no receipts, so an app says that a message arrived or was opened. */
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

    private final AppReceiptRecorder reports;
    private final DeliveryStore deliveries;
    private final Database database;

    PushReportService(AppReceiptRecorder reports, DeliveryStore deliveries, Database database) {
        this.reports = reports;
        this.deliveries = deliveries;
        this.database = database;
    }

    /** From the app itself, by the link that the push held. */
    public void record(AttemptId attempt, Kind kind) {
        database.runInTransaction(Pool.RECIPIENTS, () -> {
            if (deliveries.read(List.of(attempt.work())).isEmpty()) {
                throw Problem.notFound("delivery");
            }
            reports.record(List.of(attempt), kind.status);
        });
    }

    /** From the tenant's own server. */
    public void record(Tenant tenant, UUID id, Kind kind) {
        database.runInTransaction(Pool.RECIPIENTS, () -> {
            Delivery delivery = deliveries.find(tenant.name(), id).orElseThrow(() -> Problem.notFound("delivery"));
            if (delivery.plan().channel() != Channel.PUSH || !delivery.mayHaveBeenSent()) {
                throw new Problem(Problem.Code.WRONG_STATE, "Only a push that was sent can be reported.");
            }
            reports.record(List.of(new AttemptId(id, delivery.tries().calls())), kind.status);
        });
    }
}

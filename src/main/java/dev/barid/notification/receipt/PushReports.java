package dev.barid.notification.receipt;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Tenant;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.DeliveryStore;
import dev.barid.platform.database.Database;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Problem;
import dev.barid.provider.AttemptId;
import dev.barid.provider.Report;
import java.util.List;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Push has no receipts, so an app says that a message arrived or was opened. */
@Component
public class PushReports {
    public enum What {
        DELIVERED(Report.DELIVERED),
        OPENED(Report.READ);

        private final Report report;

        What(Report report) {
            this.report = report;
        }
    }

    private final AppReports reports;
    private final DeliveryStore deliveries;
    private final Database database;

    PushReports(AppReports reports, DeliveryStore deliveries, Database database) {
        this.reports = reports;
        this.deliveries = deliveries;
        this.database = database;
    }

    /** From the app itself, by the link that the push held. */
    public void record(AttemptId attempt, What what) {
        database.runInTransaction(Pool.RECIPIENTS, () -> {
            if (deliveries.read(List.of(attempt.work())).isEmpty()) {
                throw Problem.notFound("delivery");
            }
            reports.record(List.of(attempt), what.report);
        });
    }

    /** From the tenant's own server. */
    public void record(Tenant tenant, UUID id, What what) {
        database.runInTransaction(Pool.RECIPIENTS, () -> {
            Delivery delivery = deliveries.find(tenant.name(), id).orElseThrow(() -> Problem.notFound("delivery"));
            if (delivery.plan().channel() != Channel.PUSH || !delivery.mayHaveLeft()) {
                throw new Problem(Problem.Code.WRONG_STATE, "Only a push that was sent can be reported.");
            }
            reports.record(List.of(new AttemptId(id, delivery.tries().calls())), what.report);
        });
    }
}

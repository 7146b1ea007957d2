package dev.barid.shipment.intake;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.infra.input.RequestBulkhead;
import dev.barid.notification.intake.IntakeBulkhead;
import dev.barid.notification.intake.IntakeRateLimiter;
import dev.barid.shipment.model.Shipment;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Accepts a request's shipments. It needs only the database, and one bad shipment never stops the rest. */
@Component
public class ShipmentIntake {
    private static final int MAX_SHIPMENTS = 1_000;

    public record Acceptance(List<ShipmentResult> shipments) {

        public boolean refusesAny() {
            return shipments.stream().anyMatch(result -> result.error() != null);
        }
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record ShipmentResult(
            @Nullable UUID shipmentId, @Nullable ShipmentError error) {}

    public record ShipmentError(String code, String reason, String field) {

        static ShipmentError of(Fault fault) {
            String code = switch (fault.field()) {
                case "tracking_number" -> "invalid_tracking_number";
                case "carrier" -> "invalid_carrier";
                default -> "invalid";
            };
            return new ShipmentError(code, fault.toString(), fault.field());
        }
    }

    private record Request(TrafficClass trafficClass, List<JsonNode> items) {}

    private record ParsedItem(Submission submission, List<Fault> faults) {}

    /** Backfills get few threads and connections, however many arrive, so that live shipments never wait for them. */
    private final Semaphore backfillWriters = new Semaphore(2, true);

    private final RequestBulkhead backfillRequests =
            new RequestBulkhead("backfill", 16, Problem.tooManyRequests("Too many backfill requests are under way."));

    private final ShipmentWriter shipmentWriter;
    private final IntakeRateLimiter limit;
    private final IntakeBulkhead bulkhead;

    ShipmentIntake(ShipmentWriter shipmentWriter, IntakeRateLimiter limit, IntakeBulkhead bulkhead) {
        this.shipmentWriter = shipmentWriter;
        this.limit = limit;
        this.bulkhead = bulkhead;
    }

    /** @throws Problem if the request as a whole is refused */
    public Acceptance accept(Caller caller, JsonNode body) {
        caller.require(ApiScope.SHIPMENTS);
        Tenant tenant = caller.tenant();
        SubmissionReader reader = shipmentWriter.readerFor(tenant);
        Request request = Problem.readOrThrow(body, ShipmentIntake::requestOf);
        limit.admit(tenant, request.trafficClass());
        return request.trafficClass() == TrafficClass.LIVE
                ? accept(tenant, reader, request)
                : backfillRequests.run(() -> accept(tenant, reader, request));
    }

    private Acceptance accept(Tenant tenant, SubmissionReader reader, Request request) {
        return bulkhead.run(() -> {
            List<ParsedItem> items = bulkhead.compute(() ->
                    request.items().stream().map(item -> read(reader, item)).toList());
            List<Submission> valid = items.stream()
                    .filter(item -> item.faults().isEmpty())
                    .map(ParsedItem::submission)
                    .toList();
            Iterator<Optional<UUID>> ids =
                    store(tenant, request.trafficClass(), valid).iterator();
            var results = new ArrayList<ShipmentResult>();
            for (ParsedItem item : items) {
                UUID id = item.faults().isEmpty() ? ids.next().orElse(null) : null;
                Fault fault = item.faults().stream().findFirst().orElse(ShipmentWriter.TOO_MANY_ORDERS);
                results.add(new ShipmentResult(id, id == null ? ShipmentError.of(fault) : null));
            }
            return new Acceptance(results);
        });
    }

    private static Request requestOf(Field body) {
        Field shipments = body.at("shipments").required();
        List<Field> items = shipments.node().size() > MAX_SHIPMENTS ? List.of() : shipments.items();
        shipments.rejectIf(items.isEmpty(), "must hold from 1 to " + MAX_SHIPMENTS + " shipments");
        return new Request(
                body.at("class").orElse(TrafficClass.LIVE, Parsers.among(Shipment.CLASSES)),
                items.stream().map(Field::node).toList());
    }

    private static ParsedItem read(SubmissionReader reader, JsonNode item) {
        var faults = new ArrayList<Fault>();
        Field fields = Field.root(item, faults::add);
        Submission submission = reader.ofRequest(fields);
        fields.rejectUnknownKeys();
        return new ParsedItem(submission, faults);
    }

    private List<Optional<UUID>> store(Tenant tenant, TrafficClass trafficClass, List<Submission> submissions) {
        if (trafficClass == TrafficClass.LIVE) {
            return shipmentWriter.write(Pool.INTAKE, tenant, trafficClass, submissions);
        }
        backfillWriters.acquireUninterruptibly();
        try {
            return shipmentWriter.write(Pool.INTAKE, tenant, trafficClass, submissions);
        } finally {
            backfillWriters.release();
        }
    }
}

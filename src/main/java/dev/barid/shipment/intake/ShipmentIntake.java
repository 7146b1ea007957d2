package dev.barid.shipment.intake;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.barid.catalog.Caller;
import dev.barid.catalog.Scope;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TrafficClass;
import dev.barid.notification.intake.IntakeLimit;
import dev.barid.notification.intake.SlowLane;
import dev.barid.platform.database.Pool;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import dev.barid.shipment.Shipment;
import java.time.Duration;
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

    private static final int MOST_SHIPMENTS = 1_000;

    public record Acceptance(List<Verdict> shipments) {

        public boolean refusesAny() {
            return shipments.stream().anyMatch(verdict -> verdict.error() != null);
        }
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Verdict(
            @Nullable UUID shipmentId, @Nullable Refusal error) {}

    public record Refusal(String code, String reason, String field) {

        static Refusal of(Fault fault) {
            String code = switch (fault.field()) {
                case "tracking_number" -> "invalid_tracking_number";
                case "carrier" -> "invalid_carrier";
                default -> "invalid";
            };
            return new Refusal(code, fault.toString(), fault.field());
        }
    }

    private record Request(TrafficClass trafficClass, List<JsonNode> items) {}

    private record Read(Submission submission, List<Fault> faults) {}

    /** However many send them, imports hold few of the threads and connections that a checkout needs. */
    private final Semaphore importing = new Semaphore(2, true);

    private final Semaphore importsInside = new Semaphore(16);

    private final Enrolment enrolment;
    private final IntakeLimit limit;
    private final SlowLane slowLane;

    ShipmentIntake(Enrolment enrolment, IntakeLimit limit, SlowLane slowLane) {
        this.enrolment = enrolment;
        this.limit = limit;
        this.slowLane = slowLane;
    }

    /** @throws Problem if the request as a whole is refused */
    public Acceptance accept(Caller caller, JsonNode body) {
        caller.require(Scope.SHIPMENTS);
        Tenant tenant = caller.tenant();
        SubmissionReader reader = enrolment.readerFor(tenant);
        Request request = Problem.unlessValid(body, ShipmentIntake::requestOf);
        limit.admit(tenant, request.trafficClass());
        if (request.trafficClass() == TrafficClass.LIVE) {
            return accept(tenant, reader, request);
        }
        if (!importsInside.tryAcquire()) {
            throw Problem.tryLater(
                    Problem.Code.TOO_MANY_REQUESTS, "Too many backfill requests are under way.", Duration.ofSeconds(1));
        }
        try {
            return accept(tenant, reader, request);
        } finally {
            importsInside.release();
        }
    }

    private Acceptance accept(Tenant tenant, SubmissionReader reader, Request request) {
        return slowLane.run(() -> {
            List<Read> items = slowLane.compute(() ->
                    request.items().stream().map(item -> read(reader, item)).toList());
            Iterator<Optional<UUID>> ids = store(
                            tenant,
                            request.trafficClass(),
                            items.stream()
                                    .filter(item -> item.faults().isEmpty())
                                    .map(Read::submission)
                                    .toList())
                    .iterator();
            var verdicts = new ArrayList<Verdict>();
            items.forEach(item -> verdicts.add(
                    item.faults().isEmpty()
                            ? ids.next()
                                    .map(id -> new Verdict(id, null))
                                    .orElseGet(() -> new Verdict(null, Refusal.of(Enrolment.TOO_MANY_ORDERS)))
                            : new Verdict(null, Refusal.of(item.faults().get(0)))));
            return new Acceptance(verdicts);
        });
    }

    private static Request requestOf(Field body) {
        Field shipments = body.at("shipments").required();
        List<Field> items = shipments.node().size() > MOST_SHIPMENTS ? List.of() : shipments.items();
        if (items.isEmpty()) {
            shipments.fault("must hold from 1 to " + MOST_SHIPMENTS + " shipments");
        }
        return new Request(
                body.at("class").or(TrafficClass.LIVE, Values.among(Shipment.CLASSES)),
                items.stream().map(Field::node).toList());
    }

    private static Read read(SubmissionReader reader, JsonNode item) {
        var faults = new ArrayList<Fault>();
        Field fields = Field.root(item, faults::add);
        Submission submission = reader.ofRequest(fields);
        fields.refuseUnknownKeys();
        return new Read(submission, faults);
    }

    private List<Optional<UUID>> store(Tenant tenant, TrafficClass trafficClass, List<Submission> submissions) {
        if (trafficClass == TrafficClass.LIVE) {
            return enrolment.enrol(Pool.INTAKE, tenant, trafficClass, submissions);
        }
        importing.acquireUninterruptibly();
        try {
            return enrolment.enrol(Pool.INTAKE, tenant, trafficClass, submissions);
        } finally {
            importing.release();
        }
    }
}

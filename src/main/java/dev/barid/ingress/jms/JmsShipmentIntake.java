package dev.barid.ingress.jms;

import dev.barid.infra.alert.ProblemMapper;
import dev.barid.shipment.intake.ShipmentIntake;
import org.springframework.stereotype.Component;

/** Passes the requests on {@code barid.in.<tenant>.shipments} down. One that comes again gets its first ids. */
@Component
public class JmsShipmentIntake {

    static final String KIND = "shipments";

    private final ShipmentIntake intake;
    private final ProblemMapper failures;

    JmsShipmentIntake(ShipmentIntake intake, ProblemMapper failures) {
        this.intake = intake;
        this.failures = failures;
    }

    /** An expiry is not heeded: a parcel is on its way however long its message took. */
    public void tryToAccept(JmsRequest request) {
        try {
            ShipmentIntake.Acceptance acceptance = intake.accept(request.caller(), request.json());
            request.accept(acceptance, acceptance.refusesAny());
        } catch (RuntimeException | VirtualMachineError failure) {
            request.fail(failures.toProblem("Accepting a JMS request", failure));
        }
    }
}

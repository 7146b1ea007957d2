package dev.barid.ingress.jms;

import dev.barid.infra.alert.ProblemMapper;
import dev.barid.shipment.intake.ShipmentIntake;
import org.springframework.stereotype.Component;

/** Accepts the requests on {@code barid.in.<tenant>.shipments}. A repeated request gets the same ids. */
@Component
public class JmsShipmentIntake {

    static final String KIND = "shipments";

    private final ShipmentIntake intake;
    private final ProblemMapper failures;

    JmsShipmentIntake(ShipmentIntake intake, ProblemMapper failures) {
        this.intake = intake;
        this.failures = failures;
    }

    /** Ignores the message's expiry: a parcel is on its way however long its message took. */
    public void tryToAccept(JmsRequest request) {
        try {
            ShipmentIntake.Acceptance acceptance = intake.accept(request.caller(), request.json());
            request.accept(acceptance, acceptance.refusesAny());
        } catch (RuntimeException | VirtualMachineError failure) {
            request.fail(failures.toProblem("Accepting a JMS request", failure));
        }
    }
}

package dev.barid.jms;

import dev.barid.platform.alert.RequestFailures;
import dev.barid.shipment.intake.ShipmentIntake;
import org.springframework.stereotype.Component;

/** Passes the requests on {@code barid.in.<tenant>.shipments} down. One that comes again gets its first ids. */
@Component
public class JmsShipments {

    static final String KIND = "shipments";

    private final ShipmentIntake intake;
    private final RequestFailures failures;

    JmsShipments(ShipmentIntake intake, RequestFailures failures) {
        this.intake = intake;
        this.failures = failures;
    }

    /** An expiry is not heeded: a parcel is on its way however long its message took. */
    public void tryToAccept(JmsRequest request) {
        try {
            ShipmentIntake.Acceptance acceptance = intake.accept(request.caller(), request.json());
            request.accept(acceptance, acceptance.refusesAny());
        } catch (RuntimeException | VirtualMachineError failure) {
            request.meet(failures.explain("Accepting a JMS request", failure));
        }
    }
}

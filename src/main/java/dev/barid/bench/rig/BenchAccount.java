package dev.barid.bench.rig;

import dev.barid.simulator.Simulator;
import dev.barid.simulator.aftership.AfterShipSimulator;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.simulator.core.tracking.TrackingSimulator;
import dev.barid.simulator.track17.Track17Simulator;
import dev.barid.simulator.twilio.TwilioSimulator;
import dev.barid.simulator.vonage.VonageSimulator;
import java.net.URI;
import java.util.List;

/** A provider account with two tenants. A scenario that slows its account down has its own, to spare the others. */
public record BenchAccount(String name, Kind kind, int rate, int inFlight) {
    public enum Kind {
        TWILIO,
        /** Vonage has no look-ups, so a message with no receipt still costs only one call. */
        VONAGE,
        TRACK17,
        AFTERSHIP
    }

    String tenant() {
        return name;
    }

    String otherTenant() {
        return name + "-other";
    }

    List<String> tenants() {
        return List.of(tenant(), otherTenant());
    }

    String accountFile(URI simulator) {
        return "serves: {tenants: " + tenants() + "}\n"
                + switch (kind) {
                    case TWILIO ->
                        """
                            kind: twilio
                            base_url: %s
                            account_sid: %s
                            auth_token: %s
                            from: "+15005550006"
                            timeout: 5s
                            limits:
                              rate: %d/s
                              in_flight: %d
                              shares: {transactional: {reserved: 30%%, ceiling: 80%%}, normal: {reserved: 10%%}, bulk: {reserved: 5%%}}
                            """.formatted(
                                simulator, TwilioSimulator.ACCOUNT_SID, TwilioSimulator.AUTH_TOKEN, rate, inFlight);
                    case VONAGE ->
                        """
                            kind: vonage
                            base_url: %s
                            api_key: "%s"
                            api_secret: %s
                            signature_secret: %s
                            from: "+15005550006"
                            limits: {rate: %d/s, in_flight: %d}
                            """.formatted(
                                        simulator,
                                        VonageSimulator.API_KEY,
                                        VonageSimulator.API_SECRET,
                                        VonageSimulator.SIGNATURE_SECRET,
                                        rate,
                                        inFlight);
                    // The simulator counts the calls of all these accounts together.
                    case TRACK17 -> """
                            kind: 17track
                            base_url: %s/track/v2.4
                            api_key: %s
                            limits: {budget: one-key}
                            """.formatted(simulator, Track17Simulator.API_KEY);
                    case AFTERSHIP ->
                        """
                            kind: aftership
                            base_url: %s/tracking/2026-01
                            api_key: %s
                            webhook_secret: %s
                            """.formatted(simulator, AfterShipSimulator.API_KEY, AfterShipSimulator.WEBHOOK_SECRET);
                };
    }

    MessageSimulator messagesIn(Simulator simulator) {
        return kind == Kind.VONAGE ? simulator.get(VonageSimulator.class) : simulator.get(TwilioSimulator.class);
    }

    public TrackingSimulator shipmentsIn(Simulator simulator) {
        return kind == Kind.AFTERSHIP ? simulator.get(AfterShipSimulator.class) : simulator.get(Track17Simulator.class);
    }
}

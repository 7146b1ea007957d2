package dev.barid.bench;

import dev.barid.simulator.SimulatedProvider;
import dev.barid.simulator.SimulatedTracking;
import dev.barid.simulator.Simulator;
import java.net.URI;
import java.util.List;

/** An account with two tenants. A scenario that slows its account down has its own, so that no other inherits that. */
record Setup(String name, Kind kind, int rate, int inFlight) {
    enum Kind {
        TWILIO,
        /** It has no look-ups, so a message with no receipt still costs one call. */
        VONAGE,
        TRACK17,
        AFTERSHIP
    }

    static Setup twilio(String name, int rate) {
        return new Setup(name, Kind.TWILIO, rate, 256);
    }

    static Setup tracking(String name, Kind kind, int rate) {
        return new Setup(name, kind, rate, rate);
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
                                simulator, Simulator.TWILIO_ACCOUNT_SID, Simulator.TWILIO_AUTH_TOKEN, rate, inFlight);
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
                                        Simulator.VONAGE_API_KEY,
                                        Simulator.VONAGE_API_SECRET,
                                        Simulator.VONAGE_SIGNATURE_SECRET,
                                        rate,
                                        inFlight);
                    // The simulator counts the calls of all these accounts together.
                    case TRACK17 -> """
                            kind: 17track
                            base_url: %s/track/v2.4
                            api_key: %s
                            limits: {budget: one-key}
                            """.formatted(simulator, Simulator.TRACK17_API_KEY);
                    case AFTERSHIP ->
                        """
                            kind: aftership
                            base_url: %s/tracking/2026-01
                            api_key: %s
                            webhook_secret: %s
                            """.formatted(simulator, Simulator.AFTERSHIP_API_KEY, Simulator.AFTERSHIP_WEBHOOK_SECRET);
                };
    }

    SimulatedProvider messagesIn(Simulator simulator) {
        return kind == Kind.VONAGE ? simulator.vonage() : simulator.twilio();
    }

    SimulatedTracking shipmentsIn(Simulator simulator) {
        return kind == Kind.AFTERSHIP ? simulator.afterShip() : simulator.track17();
    }
}

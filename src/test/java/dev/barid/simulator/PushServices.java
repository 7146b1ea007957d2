package dev.barid.simulator;

import dev.barid.simulator.apns.ApnsForcedTokens;
import dev.barid.simulator.apns.ApnsSimulator;
import dev.barid.simulator.fcm.FcmSimulator;
import java.net.URI;

/** What an account needs to reach the simulated APNs and FCM. */
public record PushServices(ApnsSimulator apns, FcmSimulator fcm) {
    public static final String APNS_TEAM_ID = ApnsSimulator.TEAM_ID;
    public static final String APNS_KEY_ID = ApnsSimulator.KEY_ID;
    public static final String APNS_TOPIC = ApnsSimulator.TOPIC;

    public static String apnsTokenRefusedFor(String reason) {
        return ApnsForcedTokens.refusedFor(reason);
    }

    public URI apnsUrl() {
        return apns.url();
    }

    public String apnsPrivateKey() {
        return ApnsSimulator.privateKey();
    }

    public String apnsAccountFile() {
        return apns.accountFile().orElseThrow();
    }

    public String fcmAccountFile() {
        return fcm.accountFile().orElseThrow();
    }

    public String fcmServiceAccount() {
        return fcm.serviceAccount();
    }

    public void revokeFcmAccessTokens() {
        fcm.revokeAccessTokens();
    }
}

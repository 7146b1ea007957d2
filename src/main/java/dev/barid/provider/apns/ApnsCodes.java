package dev.barid.provider.apns;

import static dev.barid.provider.spi.Failure.SENDER_INCIDENT;
import static dev.barid.provider.spi.Failure.SENDER_THROTTLED;
import static dev.barid.provider.spi.Failure.UNAVAILABLE;
import static dev.barid.provider.spi.Refusal.NO_ROUTE;
import static dev.barid.provider.spi.Refusal.REJECTED;

import dev.barid.provider.support.ErrorCodes;

/** Apple's reasons. One with no class here is classed by the adapter, or by its reply's status. */
final class ApnsCodes {
    private static final String CHECK_TOPIC = "Check the bundle ids in {file}, and reload.";
    private static final String CHECK_KEY = "Check team_id, key_id and the key in {file}, and reload.";

    static final ErrorCodes ERRORS = ErrorCodes.NONE
            // The token is alive and belongs to another app, which `senders` may have left out.
            .with(
                    REJECTED,
                    "DeviceTokenNotForTopic",
                    "says that the device's token belongs to another app",
                    CHECK_TOPIC)
            .with(SENDER_INCIDENT, "BadTopic", "says that the app's bundle id is not valid", CHECK_TOPIC)
            .with(SENDER_INCIDENT, "MissingTopic", "got no bundle id", CHECK_TOPIC)
            .with(SENDER_INCIDENT, "TopicDisallowed", "does not let this key push to that app", CHECK_TOPIC)
            .with(UNAVAILABLE, "IdleTimeout", "closed an idle connection")
            .with(NO_ROUTE, "BadPath", "has nothing at that address", "Check base_url in {file}, and reload.")
            .with(
                    NO_ROUTE,
                    "MethodNotAllowed",
                    "does not take this kind of request at that address",
                    "Check base_url in {file}, and reload.")
            .with(SENDER_THROTTLED, "TooManyRequests", "saw too many pushes to one device")
            .explaining(
                    "BadDeviceToken",
                    "says that the device's token is not valid",
                    "If every push meets this, check environment in {file}.")
            .explaining("Unregistered", "says that the app is no longer on that device")
            .explaining("ExpiredToken", "says that the device's token has expired")
            .explaining("PayloadTooLarge", "refused the push as too large", "Shorten the type's template.")
            .explaining(
                    "ExpiredProviderToken",
                    "says that the hub's token is too old",
                    "Check the clock of the hub's machine.")
            .explaining(
                    "TooManyProviderTokenUpdates",
                    "says that the hub's token changes too often",
                    "Check the clock of the hub's machine.")
            .explaining("InvalidProviderToken", "rejected the signing key", CHECK_KEY)
            .explaining("MissingProviderToken", "got no token from the hub", CHECK_KEY)
            .explaining("UnrelatedKeyIdInToken", "says that the key does not belong to this connection", CHECK_KEY)
            .explaining(
                    "BadEnvironmentKeyIdInToken",
                    "says that the key is for the other environment",
                    "Check environment in {file}, and reload.")
            .explaining("Forbidden", "does not allow this push", CHECK_KEY)
            .explaining("InternalServerError", "had an error of its own")
            .explaining("ServiceUnavailable", "is unavailable for now")
            .explaining("Shutdown", "is shutting that server down")
            .explaining("malformed_token", "was not called, as the device's token is malformed");

    private ApnsCodes() {}
}

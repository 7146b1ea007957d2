package dev.barid.provider.fcm;

import static dev.barid.provider.spi.Refusal.INVALID_ADDRESS;
import static dev.barid.provider.spi.Refusal.NO_ROUTE;
import static dev.barid.provider.spi.Refusal.REJECTED;

import dev.barid.provider.support.ErrorCodes;

/** FCM's and Google's codes. One with no class here is classed by its reply's status. */
final class FcmCodes {
    private static final String CHECK_PROJECT = "Check project_id and the service account in {file}, and reload.";
    private static final String RENEW_KEY = "Renew that key in Firebase's console.";

    static final ErrorCodes ERRORS = ErrorCodes.NONE
            .with(INVALID_ADDRESS, "UNREGISTERED", "says that the app is no longer on that device")
            .with(
                    REJECTED,
                    "SENDER_ID_MISMATCH",
                    "says that the device's token belongs to another project",
                    CHECK_PROJECT)
            // A pause would stop Android too, so these two only alert.
            .with(NO_ROUTE, "THIRD_PARTY_AUTH_ERROR", "says that its key for Apple or the web was rejected", RENEW_KEY)
            .with(NO_ROUTE, "APNS_AUTH_ERROR", "says that its key for Apple was rejected", RENEW_KEY)
            .explaining(
                    "INVALID_ARGUMENT",
                    "refused the device's token or a value in the push",
                    "If every push meets this, check the type's template.")
            .explaining(
                    "QUOTA_EXCEEDED",
                    "says that the project or one device is over its quota",
                    "If this lasts, lower limits.rate in {file}.")
            .explaining(
                    "RESOURCE_EXHAUSTED",
                    "says that the project is over its quota",
                    "If this lasts, lower limits.rate in {file}.")
            .explaining("UNAUTHENTICATED", "rejected the credentials", CHECK_PROJECT)
            .explaining("PERMISSION_DENIED", "does not let the service account send for this project", CHECK_PROJECT)
            .explaining("NOT_FOUND", "does not know the project", CHECK_PROJECT)
            .explaining("UNAVAILABLE", "is unavailable for now")
            .explaining("INTERNAL", "had an error of its own");

    private FcmCodes() {}
}

package dev.barid.provider.whatsapp;

import static dev.barid.provider.spi.Failure.ACCOUNT_INCIDENT;
import static dev.barid.provider.spi.Failure.SENDER_INCIDENT;
import static dev.barid.provider.spi.Failure.SENDER_THROTTLED;
import static dev.barid.provider.spi.Failure.SERVER_ERROR;
import static dev.barid.provider.spi.Failure.THROTTLED;
import static dev.barid.provider.spi.Failure.UNAVAILABLE;
import static dev.barid.provider.spi.Refusal.INVALID_ADDRESS;
import static dev.barid.provider.spi.Refusal.NO_ROUTE;
import static dev.barid.provider.spi.Refusal.OPTED_OUT;
import static dev.barid.provider.spi.Refusal.UNREACHABLE;

import dev.barid.provider.support.ErrorCodes;

/** The error codes of Meta's Cloud API, in replies and in statuses. */
final class WhatsAppCodes {
    private static final String NO_PERMISSION = "says that the access token lacks a permission";
    private static final String CHECK_RIGHTS = "Give the token in {file} the permission whatsapp_business_messaging.";
    private static final String NEW_TOKEN = "Put a new access_token into {file}, and reload.";
    private static final String SLOW_DOWN = "If this lasts, lower limits.rate in {file}.";
    private static final String CHECK_NUMBER = "Look at the number in WhatsApp Manager.";
    private static final String CHECK_STANDING = "Look at the account's state in WhatsApp Manager.";
    private static final String CHECK_TEMPLATE = "Compare the type with its template in WhatsApp Manager.";

    static final ErrorCodes ERRORS = missingPermissions()
            .with(INVALID_ADDRESS, 131026, "says that the number is not on WhatsApp, or cannot take this message there")
            .with(OPTED_OUT, 131050, "says that the recipient has stopped marketing messages")
            .with(UNREACHABLE, 130403, "says that the business has blocked this recipient")
            .with(UNREACHABLE, 130472, "holds marketing messages back from this recipient, as part of an experiment")
            .with(UNREACHABLE, 131021, "refused a message from a number to itself")
            .with(UNREACHABLE, 131030, "lets a test number send only to its listed recipients")
            .with(
                    UNREACHABLE,
                    131047,
                    "takes only a template, as the recipient has not written for 24 hours",
                    "Give the type an approved WhatsApp template.")
            .with(UNREACHABLE, 131049, "held the message back, as the recipient has had many marketing messages")
            .with(NO_ROUTE, 130497, "does not let the business send to that country")
            .with(THROTTLED, 4, "says that the app is over its rate of calls", SLOW_DOWN)
            .with(THROTTLED, 80007, "says that the business account is over its rate", SLOW_DOWN)
            .with(THROTTLED, 130429, "says that the number is over its rate of messages", SLOW_DOWN)
            .with(
                    SENDER_THROTTLED,
                    131048,
                    "limits the number, as recipients have blocked or reported it",
                    "Look at the number's quality in WhatsApp Manager.")
            .with(SENDER_THROTTLED, 131056, "saw too many messages to one recipient")
            .with(
                    SENDER_THROTTLED,
                    131064,
                    "limits the account for templates in the wrong category",
                    "Review the templates' categories in WhatsApp Manager.")
            .with(UNAVAILABLE, 2, "is down or overloaded for now")
            .with(UNAVAILABLE, 131016, "is unavailable for now")
            .with(UNAVAILABLE, 131057, "has the business account under maintenance")
            .with(UNAVAILABLE, 133004, "is unavailable for now")
            .with(SERVER_ERROR, 1, "had an error of its own, or could not read the request")
            .with(SERVER_ERROR, 131000, "had an error of its own")
            .with(
                    SENDER_INCIDENT,
                    33,
                    "says that the business number has been deleted",
                    "Check phone_number_id in {file}, and reload.")
            .with(SENDER_INCIDENT, 131037, "has not approved the number's display name", CHECK_NUMBER)
            .with(SENDER_INCIDENT, 131045, "has a fault in the number's registration", CHECK_NUMBER)
            .with(SENDER_INCIDENT, 133010, "says that the number is not registered", CHECK_NUMBER)
            .with(ACCOUNT_INCIDENT, 0, "rejected the access token", NEW_TOKEN)
            .with(ACCOUNT_INCIDENT, 190, "says that the access token has expired or is not valid", NEW_TOKEN)
            .with(ACCOUNT_INCIDENT, 3, NO_PERMISSION, CHECK_RIGHTS)
            .with(ACCOUNT_INCIDENT, 10, NO_PERMISSION, CHECK_RIGHTS)
            .with(ACCOUNT_INCIDENT, 131005, NO_PERMISSION, CHECK_RIGHTS)
            .with(ACCOUNT_INCIDENT, 368, "has restricted the account for breaking a policy", CHECK_STANDING)
            .with(ACCOUNT_INCIDENT, 131031, "has locked the account", CHECK_STANDING)
            .with(
                    ACCOUNT_INCIDENT,
                    131042,
                    "has a problem with the account's payment",
                    "Check the payment method in WhatsApp Manager.")
            .explaining(100, "refused a value in the request")
            .explaining(132000, "got another number of values than the template has", CHECK_TEMPLATE)
            .explaining(132001, "has no approved template of that name in that language", CHECK_TEMPLATE)
            .explaining(132012, "got a value in another form than the template wants", CHECK_TEMPLATE)
            .explaining(132015, "has paused the template for low quality", CHECK_TEMPLATE)
            .explaining(132016, "has disabled the template for low quality", CHECK_TEMPLATE);

    private WhatsAppCodes() {}

    private static ErrorCodes missingPermissions() {
        ErrorCodes codes = ErrorCodes.NONE;
        for (int code = 200; code <= 299; code++) {
            codes = codes.with(ACCOUNT_INCIDENT, code, NO_PERMISSION, CHECK_RIGHTS);
        }
        return codes;
    }
}

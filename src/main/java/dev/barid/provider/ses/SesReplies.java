package dev.barid.provider.ses;

import static dev.barid.provider.spi.Failure.ACCOUNT_INCIDENT;
import static dev.barid.provider.spi.Failure.SENDER_INCIDENT;
import static dev.barid.provider.spi.Failure.THROTTLED;
import static dev.barid.provider.spi.Failure.UNAVAILABLE;
import static java.util.Collections.nCopies;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.support.ErrorCodes;
import dev.barid.provider.support.email.MailBatcher;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** A request is refused as a whole with an exception's name. A bulk request that is not has a status for each mail. */
final class SesReplies {

    private static final String SLOW_DOWN = "Lower limits.rate in {file}, or ask AWS for a higher quota.";
    private static final String CHECK_DOMAIN = "Check the MAIL FROM domain's records in SES's console.";
    private static final String CHECK_STANDING = "Look at the account's dashboard in SES's console.";
    private static final String CHECK_KEYS = "Check access_key_id, secret_access_key and region in {file}, and reload.";
    private static final String CHECK_IDENTITY =
            "Verify the sender in this region. In the sandbox, verify the recipient too.";

    static final ErrorCodes ERRORS = ErrorCodes.NONE
            .with(THROTTLED, "LimitExceededException", "says that the account is over a limit", SLOW_DOWN)
            .with(THROTTLED, "ThrottlingException", "says that the account is over its rate", SLOW_DOWN)
            .with(THROTTLED, "ACCOUNT_THROTTLED", "says that the account is over its rate", SLOW_DOWN)
            .with(
                    THROTTLED,
                    "ACCOUNT_DAILY_QUOTA_EXCEEDED",
                    "says that the quota for 24 hours is used up",
                    "Ask AWS for a higher quota.")
            .with(UNAVAILABLE, "TRANSIENT_FAILURE", "could not take the mail for now")
            .with(
                    SENDER_INCIDENT,
                    "MailFromDomainNotVerifiedException",
                    "has not verified the MAIL FROM domain",
                    CHECK_DOMAIN)
            .with(
                    SENDER_INCIDENT,
                    "MAIL_FROM_DOMAIN_NOT_VERIFIED",
                    "has not verified the MAIL FROM domain",
                    CHECK_DOMAIN)
            .with(ACCOUNT_INCIDENT, "AccountSuspendedException", "has suspended the account", CHECK_STANDING)
            .with(ACCOUNT_INCIDENT, "ACCOUNT_SUSPENDED", "has suspended the account", CHECK_STANDING)
            .with(ACCOUNT_INCIDENT, "SendingPausedException", "has paused the account's sending", CHECK_STANDING)
            .with(ACCOUNT_INCIDENT, "ACCOUNT_SENDING_PAUSED", "has paused the account's sending", CHECK_STANDING)
            .with(
                    ACCOUNT_INCIDENT,
                    "ExpiredTokenException",
                    "says that the temporary credentials have expired",
                    CHECK_KEYS)
            .with(
                    ACCOUNT_INCIDENT,
                    "CONFIGURATION_SET_NOT_FOUND",
                    "does not know the configuration set",
                    "Check configuration_set and region in {file}, and reload.")
            .with(
                    ACCOUNT_INCIDENT,
                    "CONFIGURATION_SET_SENDING_PAUSED",
                    "has paused the configuration set",
                    "Enable its sending in SES's console.")
            .with(
                    ACCOUNT_INCIDENT,
                    "INVALID_SENDING_POOL_NAME",
                    "does not know the configuration set's IP pool",
                    "Correct the pool in SES's console.")
            .explaining("TooManyRequestsException", "says that the account is over its rate", SLOW_DOWN)
            .explaining(
                    "MessageRejected",
                    "refused the mail, for its content or an address that is not verified",
                    CHECK_IDENTITY)
            .explaining(
                    "MESSAGE_REJECTED",
                    "refused the mail, for its content or an address that is not verified",
                    CHECK_IDENTITY)
            .explaining("InternalFailure", "had an error of its own")
            .explaining("ServiceUnavailable", "is unavailable for now")
            .explaining("BadRequestException", "refused a value in the request")
            .explaining(
                    "NotFoundException",
                    "does not know something that the request names",
                    "Check configuration_set and region in {file}, and reload.")
            .explaining("UnrecognizedClientException", "rejected the credentials", CHECK_KEYS)
            .explaining(
                    "InvalidSignatureException",
                    "rejected the request's signature, for a wrong secret or a wrong clock",
                    CHECK_KEYS)
            .explaining(
                    "AccessDeniedException",
                    "does not let these credentials send",
                    "Allow ses:SendEmail and ses:SendBulkEmail in their IAM policy.")
            .explaining("no_credentials", "was not called, as the hub found no credentials", CHECK_KEYS)
            .explaining("no_status", "answered with no status for this mail");

    private static final Pattern NAME = Pattern.compile("[A-Za-z_]{1,64}(?=:|$)");

    private SesReplies() {}

    static List<CallOutcome> outcomesOf(HttpReply reply, int mails) {
        if (reply.isSuccess() && mails == 1) {
            String id = reply.jsonString("MessageId");
            if (!id.isEmpty()) {
                return List.of(new CallOutcome.Accepted(id));
            }
        } else if (reply.isSuccess()) {
            JsonNode results = reply.json().path("BulkEmailEntryResults");
            if (results.size() == mails) {
                return results.valueStream().map(SesReplies::outcomeOf).toList();
            }
        }
        Matcher named = NAME.matcher(reply.headers().find("x-amzn-ErrorType").orElse(""));
        CallOutcome whole = named.lookingAt()
                ? reply.outcomeOfSend(named.group(), meaningOf(named.group(), reply.text()), true)
                : reply.outcomeOfSend(null, Optional.empty(), false);
        return nCopies(mails, MailBatcher.ofUnnamedMail(whole, mails));
    }

    private static CallOutcome outcomeOf(JsonNode result) {
        String id = result.path("MessageId").stringValue("");
        String status = result.path("Status").stringValue("");
        if (status.equals("SUCCESS")) {
            return new CallOutcome.Accepted(id.isEmpty() ? null : id);
        }
        return NAME.matcher(status).matches()
                ? meaningOf(status, result.path("Error").stringValue(""))
                        .orElse(Refusal.REJECTED)
                        .outcome(status)
                : Failure.NO_ANSWER.outcome("no_status");
    }

    private static Optional<ErrorClass> meaningOf(String name, String text) {
        // The sender is not verified or, in the sandbox, the recipient.
        return (name.equals("MessageRejected") || name.equals("MESSAGE_REJECTED")) && text.contains("not verified")
                ? Optional.of(Failure.SENDER_INCIDENT)
                : ERRORS.find(name);
    }
}

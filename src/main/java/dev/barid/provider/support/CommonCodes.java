package dev.barid.provider.support;

import dev.barid.provider.spi.Explanation;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The codes that belong to no one provider: those that the hub gives a call itself, and HTTP's statuses. */
public final class CommonCodes {
    private static final Pattern HTTP_STATUS = Pattern.compile("(?:token_)?http_(\\d{3})");
    private static final String CHECK_NETWORK =
            "Look at the provider's status page, then at the address in {file} and the network between.";
    private static final String CHECK_LOGIN = "Check the credentials in {file}, and reload.";
    private static final String CHECK_URL = "Check the address in {file}, and reload.";
    private static final String CHECK_TLS = "Check the host's name and the trusted certificates in {file}, and reload.";

    public static final ErrorCodes OWN = ErrorCodes.NONE
            .explaining("no_connection", "could not be reached", CHECK_NETWORK)
            .explaining("no_answer", "got the request and did not answer in time", CHECK_NETWORK)
            .explaining("not_processed", "closed the connection before it read the request")
            .explaining("tls_failed", "could not be reached over a secure connection", CHECK_TLS)
            .explaining("bad_certificate", "showed a certificate that the hub does not trust", CHECK_TLS)
            .explaining(
                    "unfit_request",
                    "was not called, as the request could not be written",
                    "Look for a line break or another stray character in the values of {file}.")
            .explaining("unreadable_reply", "gave an answer that the hub could not read", CHECK_URL)
            .explaining("not_in_reply", "left this parcel out of its answer")
            .explaining("no_message_id", "answered with no id for the message")
            .explaining(
                    "no_access_token", "gave no access token, as its login server could not be reached", CHECK_NETWORK)
            .explaining(
                    "unknown_destination", "has no destination of that name", "Add it under destinations in {file}.")
            .explaining("withheld", "was not called, as the hub held the request back")
            .explaining("interrupted", "may have been called by a node that stopped before it recorded the answer")
            .explaining("internal_error", "could not be called, as the hub's own code failed", "The log has the error.")
            .explaining(
                    "unlisted",
                    "gave a code that the account's file does not list",
                    "List the gateway's codes in {file}.");

    private static final ErrorCodes OAUTH = ErrorCodes.NONE
            .explaining("invalid_client", "rejected the client's id or secret", CHECK_LOGIN)
            .explaining("invalid_grant", "rejected the key, or the hub's clock is wrong", CHECK_LOGIN)
            .explaining("unauthorized_client", "does not let this client log in that way", CHECK_LOGIN)
            .explaining("invalid_scope", "does not grant the scope that was asked for", CHECK_LOGIN);

    public static final ErrorCodes HTTP = ErrorCodes.NONE
            .explaining(400, "refused the request as faulty")
            .explaining(401, "rejected the credentials", CHECK_LOGIN)
            .explaining(402, "asks for payment", "Top up the account's balance with the provider.")
            .explaining(
                    403,
                    "does not allow the account to do this",
                    "Check the credentials and the sender in {file}, and their rights with the provider.")
            .explaining(404, "has nothing at that address", CHECK_URL)
            .explaining(405, "does not take this kind of request at that address", CHECK_URL)
            .explaining(407, "is behind a proxy that wants a login", "Check proxy in {file}, and reload.")
            .explaining(408, "stopped waiting for the request")
            .explaining(409, "says that the request conflicts with an earlier one")
            .explaining(410, "says that the address is gone for good")
            .explaining(413, "refused the message as too large")
            .explaining(422, "refused a value in the request")
            .explaining(429, "got too many requests", "If this lasts, lower limits.rate in {file}.")
            .explaining(500, "had an error of its own", CHECK_NETWORK)
            .explaining(502, "is behind a gateway that got no proper answer", CHECK_NETWORK)
            .explaining(503, "is unavailable for now", CHECK_NETWORK)
            .explaining(504, "is behind a gateway that got no answer in time", CHECK_NETWORK);

    private CommonCodes() {}

    public static Optional<Explanation> explain(String code) {
        return httpStatusIn(code)
                .flatMap(HTTP::explain)
                .or(() -> OWN.explain(code))
                .or(() -> OAUTH.explain(code));
    }

    /** The status of a reply that had no code of the provider's. */
    public static Optional<String> httpStatusIn(String code) {
        return Optional.of(HTTP_STATUS.matcher(code)).filter(Matcher::matches).map(found -> found.group(1));
    }
}

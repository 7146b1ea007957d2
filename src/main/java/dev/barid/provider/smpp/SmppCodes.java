package dev.barid.provider.smpp;

import static dev.barid.provider.spi.Failure.SENDER_INCIDENT;
import static dev.barid.provider.spi.Failure.THROTTLED;
import static dev.barid.provider.spi.Failure.UNAVAILABLE;
import static dev.barid.provider.spi.Refusal.INVALID_ADDRESS;

import dev.barid.provider.support.ErrorCodes;

/** SMPP 3.4's command statuses. The errors in receipts are each centre's own, so only an account's file can list them. */
final class SmppCodes {
    private static final String CHECK_LOGIN = "Check system_id, password and system_type in {file}, and reload.";

    static final ErrorCodes ERRORS = ErrorCodes.NONE
            .with(INVALID_ADDRESS, "0x0B", "says that the phone number is not valid")
            .with(
                    SENDER_INCIDENT,
                    "0x0A",
                    "says that the sender is not valid",
                    "Check from and senders in {file}, and reload.")
            .with(THROTTLED, "0x58", "says that the account is over its rate", "Lower limits.rate in {file}.")
            .with(THROTTLED, "0x14", "says that its queue is full", "If this lasts, lower limits.rate in {file}.")
            .with(UNAVAILABLE, "0x04", "says that the session is not bound for sending")
            .with(UNAVAILABLE, "0x08", "had an error of its own")
            .explaining("0x01", "refused the length of the text", "Try the other value of long_texts in {file}.")
            .explaining(
                    "0x05",
                    "says that this login is already bound",
                    "Ask the operator to allow one session for each node.")
            .explaining("0x0D", "refused the login", CHECK_LOGIN)
            .explaining("0x0E", "rejected the password", CHECK_LOGIN)
            .explaining("0x0F", "does not know the system id", CHECK_LOGIN)
            .explaining("0x45", "could not take the message")
            .explaining("0x53", "does not know the system type", CHECK_LOGIN)
            .explaining("0x62", "refused the time that the message had left");

    private SmppCodes() {}
}

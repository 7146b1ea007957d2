package dev.barid.console.view;

import dev.barid.delivery.StatusReason;
import dev.barid.shipment.model.RegistrationReason;

/** Every reason as a sentence that support can pass on. */
public final class ReasonTexts {
    private ReasonTexts() {}

    public static String of(StatusReason reason) {
        return switch (reason) {
            case OPTED_OUT -> "The recipient has opted out of these messages.";
            case NOT_OPTED_IN -> "The recipient has to agree to these messages first, and has not.";
            case QUIET_HOURS -> "It fell into the recipient's quiet hours.";
            case FREQUENCY_CAP ->
                "The recipient had already had as many of these messages as are allowed in that time.";
            case DUPLICATE -> "The same message was already going to this recipient.";
            case NO_ADDRESS -> "The hub has no address for the recipient on this channel.";
            case ENDPOINT_INACTIVE ->
                "This address or device no longer works, or the device now belongs to someone else.";
            case INVALID_PARAMS -> "A value that the message needs is missing or wrong for this recipient.";
            case LOCAL_TIME_PASSED -> "The scheduled time had already passed in the recipient's time zone.";
            case PAUSED -> "Someone paused the campaign or request that it belongs to.";
            case AWAITING_EARLIER ->
                "It waits for an earlier message to the same recipient, as these messages go out in order.";
            case NO_PROVIDER -> "No provider account is set up for this kind of message and this country.";
            case COUNTRY_NOT_ALLOWED -> "The number is in a country to which this tenant does not send SMS.";
            case UNKNOWN_TENANT -> "Its tenant is no longer set up in the hub.";
            case REHEARSAL -> "The tenant sends only to its testers for now, and this recipient is not one.";
            case CANCELLED ->
                "It was cancelled, the person's data was erased, or it was a fallback that was no longer needed.";
            case EXPIRED -> "The time allowed for sending it ran out.";
            case DISCARDED -> "An operator discarded it after the hub had given up.";
            case INVALID_ADDRESS -> "The provider says that the address does not exist or is malformed.";
            case REJECTED -> "The provider or the carrier refused this message.";
            case NO_ROUTE -> "The provider account cannot reach that country or network from this sender.";
            case UNREACHABLE -> "The phone or the mailbox could not take it; it may be switched off or full.";
            case EXPIRED_AT_PROVIDER -> "The provider gave up before it could deliver it.";
            case THROTTLED -> "The provider asked the hub to send more slowly.";
            case PROVIDER_UNAVAILABLE -> "The provider was unavailable, or could not be reached.";
            case PROVIDER_ERROR -> "The provider answered with an error of its own, and may have sent it all the same.";
            case ACCOUNT_INCIDENT ->
                "The provider refused the sending account, for example for a wrong password or an empty balance.";
            case NO_ANSWER -> "The hub handed it to the provider and got no answer.";
            case INTERRUPTED -> "The hub was interrupted just before sending it.";
            case DELIVERY_UNKNOWN -> "The provider never reported back, so nobody knows whether it arrived.";
            case INTERNAL_ERROR -> "A fault in the hub stopped it. An engineer can find the error in the log.";
        };
    }

    public static String of(RegistrationReason reason) {
        return switch (reason) {
            case INVALID_NUMBER -> "The provider says that this is no valid tracking number.";
            case CARRIER_NOT_DETECTED -> "The provider cannot tell the carrier from the number, so it has to be named.";
            case INVALID_CARRIER -> "The provider does not know the carrier that was named.";
            case DETAILS_REQUIRED -> "The carrier wants more details, such as the destination's postal code.";
            case REJECTED -> "The provider refused this shipment.";
            case THROTTLED -> "The provider asked the hub to slow down.";
            case PROVIDER_UNAVAILABLE -> "The provider was unavailable, or could not be reached.";
            case ACCOUNT_PAUSED -> "The provider refused the account, for a wrong key or a used-up allowance.";
            case NO_ANSWER -> "The provider gave no clear answer, and may have registered it.";
            case ATTEMPTS_EXHAUSTED -> "Every attempt to register it failed.";
            case TOO_OLD -> "It could not be registered in the time allowed.";
            case STOPPED -> "Its tenant or an operator stopped following it.";
            case STOPPED_BY_PROVIDER -> "The provider stopped following it, as it does some time after the last scan.";
            case UNKNOWN_TO_PROVIDER -> "The provider no longer knows this parcel.";
            case RESTART_USED -> "The provider restarts a parcel only once, and has done so.";
            case RESTART_FAILED -> "The provider could not be made to follow it again.";
            case NUMBER_REUSED -> "Its journey had ended, and the carrier has given the number to a later parcel.";
        };
    }
}

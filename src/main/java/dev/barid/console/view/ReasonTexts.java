package dev.barid.console.view;

import dev.barid.delivery.StatusReason;
import dev.barid.shipment.model.RegistrationReason;

/** Every reason as a sentence that support can pass on. */
public final class ReasonTexts {
    private ReasonTexts() {}

    public static String of(StatusReason reason) {
        return switch (reason) {
            case OPTED_OUT -> "The recipient has opted out of these messages.";
            case NOT_OPTED_IN -> "This type needs the recipient's yes, and none is on record.";
            case QUIET_HOURS -> "It fell into the recipient's quiet hours.";
            case FREQUENCY_CAP -> "The recipient had already had as many of these as the type allows in that time.";
            case DUPLICATE -> "The same message was already going to this recipient.";
            case NO_ADDRESS -> "The hub has no address for the recipient on this channel.";
            case ENDPOINT_INACTIVE ->
                "A provider has reported this address or device as dead, or the device is no longer this user's.";
            case INVALID_PARAMS -> "The values in the recipient's row make no message that could be sent.";
            case LOCAL_TIME_PASSED -> "The scheduled time had already passed in the recipient's time zone.";
            case PAUSED -> "Its notification is paused, and it waits for that to be resumed.";
            case AWAITING_EARLIER ->
                "It waits for an earlier message to the same recipient, as this type keeps its order.";
            case NO_PROVIDER -> "No provider account serves this tenant, class and country.";
            case COUNTRY_NOT_ALLOWED -> "The number is in a country to which this tenant does not send SMS.";
            case UNKNOWN_TENANT -> "Its tenant is not in the catalog, so its rules are not known.";
            case REHEARSAL -> "The tenant is rehearsing, and this recipient is not on its list of testers.";
            case CANCELLED ->
                "Its notification was cancelled or its user erased, or it was a fallback that was no longer needed.";
            case EXPIRED -> "Its time to live ran out first.";
            case DISCARDED -> "An operator discarded it after the hub had given up.";
            case INVALID_ADDRESS -> "The provider says that the address does not exist or is malformed.";
            case REJECTED -> "The provider or the carrier refused this message.";
            case NO_ROUTE -> "The provider account cannot reach that country or network from this sender.";
            case UNREACHABLE -> "The handset or the mailbox could not take it; it may be switched off or full.";
            case EXPIRED_AT_PROVIDER -> "The provider gave up before it could deliver it.";
            case THROTTLED -> "The provider was over one of its limits.";
            case PROVIDER_UNAVAILABLE -> "The provider was unavailable, or could not be reached.";
            case PROVIDER_ERROR -> "The provider answered with an error of its own, and may have sent it all the same.";
            case ACCOUNT_INCIDENT ->
                "The provider refused the account or its sender, for its login, its balance or the like.";
            case NO_ANSWER -> "The request left, and the provider never answered.";
            case INTERRUPTED ->
                "The node that was about to send it stood still for too long, and then did not send it.";
            case DELIVERY_UNKNOWN -> "No receipt came in time, so nobody knows whether it arrived.";
            case INTERNAL_ERROR -> "It crashed the hub's own code, and was set aside. The log has the error.";
        };
    }

    public static String of(RegistrationReason reason) {
        return switch (reason) {
            case INVALID_NUMBER -> "The provider says that this is no valid tracking number.";
            case CARRIER_NOT_DETECTED -> "The provider cannot tell the carrier from the number, so it has to be named.";
            case INVALID_CARRIER -> "The provider does not know the carrier that was named.";
            case DETAILS_REQUIRED -> "The carrier wants more details, such as the destination's postal code.";
            case REJECTED -> "The provider refused this shipment.";
            case THROTTLED -> "The provider was over its limit.";
            case PROVIDER_UNAVAILABLE -> "The provider was unavailable, or could not be reached.";
            case ACCOUNT_PAUSED -> "The provider refused the account, for its key or its allowance.";
            case NO_ANSWER -> "The call got no clear answer, and may have registered it.";
            case ATTEMPTS_EXHAUSTED -> "Every attempt to register it failed.";
            case TOO_OLD -> "It could not be registered in the time allowed.";
            case STOPPED -> "Its tenant or an operator stopped following it.";
            case STOPPED_BY_PROVIDER -> "The provider stopped following it, as it does some time after the last scan.";
            case UNKNOWN_TO_PROVIDER -> "The provider no longer knows this parcel.";
            case RESTART_USED -> "The provider restarts a parcel only once, and has done so.";
            case RESTART_FAILED -> "The provider could not be made to follow it again.";
            case NUMBER_REUSED -> "Its parcel's way had ended, and the number has gone to a later parcel.";
        };
    }
}

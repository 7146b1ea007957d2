package dev.barid.policy;

/**
 * What is on record about contacting one address with one type.
 *
 * @param erased the person was erased after the notification was accepted
 * @param inactive a provider has proof that the address is dead
 */
public record Permission(boolean refused, boolean given, boolean erased, boolean inactive) {
    public Permission withEndpointGone() {
        return new Permission(refused, given, erased, true);
    }

    /** Where an address is several people's, a no from any of them counts. */
    public Permission and(Permission other) {
        return new Permission(refused || other.refused, given || other.given, erased, inactive);
    }
}

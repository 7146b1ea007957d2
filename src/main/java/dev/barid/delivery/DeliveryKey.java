package dev.barid.delivery;

import dev.barid.infra.EnumNames;

/** What history has an index by, beside the id. */
public enum DeliveryKey {
    USER,
    ADDRESS,
    /** An address that the recipient had beside the one that the delivery went to. */
    OTHER_ADDRESS,
    /** The provider's id for the message. Its rows have only {@code key} and {@code id}. */
    MESSAGE_ID;

    /** A query for {@code key, id, tenant, notification_id, user_id} of the deliveries with a key in the named array. */
    public String among(String parameter) {
        return """
                SELECT key, id, tenant, notification_id, user_id FROM delivery_key
                WHERE kind = '%1$s' AND key = ANY(:%2$s::text[]) AND hash = ANY(hashes_of(:%2$s::text[]))
                """.formatted(EnumNames.of(this), parameter);
    }
}

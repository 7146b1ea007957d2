package dev.barid.recipient.erasure;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.recipient.UserKey;
import java.util.List;

/** All the user ids and addresses of one person within a tenant. */
public record ErasureTarget(
        @JsonProperty("user_ids") List<String> userIds,
        @JsonProperty("addresses") List<String> addresses) {
    public List<UserKey> usersIn(String tenant) {
        return userIds.stream().map(id -> new UserKey(tenant, id)).toList();
    }

    @Override
    public String toString() {
        return "ErasureTarget";
    }
}

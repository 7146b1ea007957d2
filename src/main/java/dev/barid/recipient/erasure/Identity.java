package dev.barid.recipient.erasure;

import dev.barid.recipient.UserKey;
import java.util.List;

/** All that one person is known by within a tenant. */
public record Identity(List<String> userIds, List<String> addresses) {

    public List<UserKey> usersIn(String tenant) {
        return userIds.stream().map(id -> new UserKey(tenant, id)).toList();
    }

    @Override
    public String toString() {
        return "Identity";
    }
}

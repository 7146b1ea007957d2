package dev.barid.upgrade;

import dev.barid.testing.Api;
import dev.barid.testing.Sent;
import java.net.URI;

/** Those who talk to a hub with the home in {@code upgrade/home}. */
record Callers(URI url, URI managementUrl, Providers providers) {
    /** A tenant, or {@code admin}. */
    Api as(String caller) {
        return caller.equals("admin")
                ? Api.operator(managementUrl, "admin", "admin-password")
                : Api.tenant(url, caller + "-key");
    }

    /** A phone number, an e-mail address, a user id, or a whole recipient. */
    static String request(String type, String word, String to, String moreFields) {
        String recipient = to.startsWith("{")
                ? to
                : "{'%s': '%s'}".formatted(to.startsWith("+") ? "phone" : to.contains("@") ? "email" : "user_id", to);
        return "{'notification_type': '%s', 'template_params': {'word': '%s'}, 'recipients': [%s]%s}"
                .formatted(type, word, recipient, moreFields);
    }

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    Sent send(String type, String word, String to) {
        return as("shop").send(request(type, word, to, ""));
    }

    static String phone(int number) {
        return "+4474001%05d".formatted(number);
    }
}

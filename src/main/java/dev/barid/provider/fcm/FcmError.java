package dev.barid.provider.fcm;

import dev.barid.provider.spi.HttpReply;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The error in one of Google's replies. Every part of it may be missing. */
record FcmError(HttpReply reply) {
    private static final Pattern CODE = Pattern.compile("[A-Z_]{1,40}");
    private static final String BAD_TOKEN = "The registration token is not a valid FCM registration token";

    /** FCM's own code, which Google's front end does not give when it answers by itself. */
    Optional<String> fcmCode() {
        return details("google.firebase.fcm.v1.FcmError")
                .flatMap(detail -> codeIn(detail.path("errorCode")).stream())
                .findFirst();
    }

    String code() {
        return fcmCode().or(() -> codeIn(error().path("status"))).orElse("http_" + reply.status());
    }

    boolean isFromGoogle() {
        return fcmCode().isPresent() || codeIn(error().path("status")).isPresent();
    }

    /** {@code INVALID_ARGUMENT} alone is no proof, as a faulty template gets that for every token. */
    boolean provesTokenInvalid() {
        List<String> fields = details("google.rpc.BadRequest")
                .flatMap(detail -> detail.path("fieldViolations").valueStream())
                .map(violation -> violation.path("field").stringValue(""))
                .toList();
        return fields.isEmpty()
                ? fcmCode().isPresent()
                        && error().path("message").stringValue("").equals(BAD_TOKEN)
                : fields.contains("message.token");
    }

    /** Google documents no quota names, so a quota that does not mention a device is taken as the project's. */
    boolean isQuotaOfOneDevice() {
        return details("google.rpc.QuotaFailure")
                .flatMap(detail -> detail.path("violations").valueStream())
                .map(violation -> violation.path("subject").stringValue("") + " "
                        + violation.path("description").stringValue(""))
                .anyMatch(words -> words.toLowerCase(Locale.ROOT).contains("device"));
    }

    private JsonNode error() {
        return reply.json().path("error");
    }

    private Stream<JsonNode> details(String type) {
        return error().path("details")
                .valueStream()
                .filter(detail -> detail.path("@type").stringValue("").equals("type.googleapis.com/" + type));
    }

    private static Optional<String> codeIn(JsonNode node) {
        return node.stringValueOpt().filter(CODE.asMatchPredicate());
    }
}

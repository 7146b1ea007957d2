package dev.barid.simulator.sendgrid;

import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.SimulatedMessageRequest;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/**
 * A request to {@code /v3/mail/send}. Its {@code cc} and {@code bcc} are not simulated.
 *
 * @param json missing when the body is not JSON
 */
record SendGridRequest(JsonNode json, boolean declaredJson, boolean tooLarge) implements SimulatedMessageRequest {
    static final int MAX_BYTES = 30_000_000;

    static SendGridRequest read(@Nullable String contentType, byte[] body) {
        boolean declaredJson = contentType != null && contentType.startsWith("application/json");
        try {
            return new SendGridRequest(JsonMapper.shared().readTree(body), declaredJson, body.length > MAX_BYTES);
        } catch (JacksonException e) {
            return new SendGridRequest(MissingNode.getInstance(), declaredJson, body.length > MAX_BYTES);
        }
    }

    /** One for each recipient, in order. */
    List<SimulatedMail> mails() {
        return json.path("personalizations")
                .valueStream()
                .flatMap(entry -> entry.path("to")
                        .valueStream()
                        .map(to ->
                                new SimulatedMail(json, entry, to.path("email").stringValue(""))))
                .toList();
    }

    /** The recipient that decides how the call ends: the first that asks for no reply, or else the first. */
    @Override
    public String to() {
        return mails().stream()
                .map(SimulatedMail::to)
                .filter(to -> SendGridSimulator.localPartOf(to).startsWith("accept-then-"))
                .findFirst()
                .orElse(text("/personalizations/0/to/0/email"));
    }

    String text(String pointer) {
        return json.at(pointer).stringValue("");
    }

    @Override
    public MessageCall asCall(Instant at, int status, @Nullable String id) {
        return new SimulatedMail(json, json.at("/personalizations/0"), to()).asCall(at, status, id);
    }

    @Override
    public List<MessageCall> asCalls(Instant at, int status, @Nullable String id) {
        List<SimulatedMail> mails = mails();
        return mails.isEmpty()
                ? List.of(asCall(at, status, id))
                : mails.stream().map(mail -> mail.asCall(at, status, id)).toList();
    }

    static byte @Nullable [] decode(String base64) {
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException e) {
            return null;
        }
    }
}

package dev.barid.provider.sendgrid;

import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.Refusal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Classifies replies. SendGrid has no error codes, only the status and the field at fault. */
final class SendGridReplies {
    private SendGridReplies() {}

    static CallOutcome outcomeOf(HttpReply reply, Instant now) {
        // Only 202 is an acceptance: 200 is the sandbox's answer, or a proxy's.
        if (reply.status() == 202) {
            return new CallOutcome.Accepted(reply.headers()
                    .find("X-Message-Id")
                    .filter(id -> !id.isEmpty())
                    .orElse(null));
        }
        return reply.withRateLimitReset(now)
                .outcomeOfSend(
                        null, errorClassOf(reply), reply.json().path("errors").isArray());
    }

    private static Optional<ErrorClass> errorClassOf(HttpReply reply) {
        List<String> fields = reply.json()
                .path("errors")
                .valueStream()
                .flatMap(error -> error.path("field").stringValueOpt().stream())
                .toList();
        if (reply.status() == 400 && fields.contains("personalizations.0.to.0.email")) {
            return Optional.of(Refusal.INVALID_ADDRESS);
        }
        return reply.status() == 403 && fields.contains("from")
                ? Optional.of(Failure.SENDER_INCIDENT)
                : Optional.empty();
    }
}

package dev.barid.provider.sendgrid;

import dev.barid.infra.Secret;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.support.HttpSender;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import tools.jackson.databind.JsonNode;

/** SendGrid has no look-up, as its logs cannot be searched for an attempt. An event names its attempt instead. */
record SendGridAdapter(
        HttpTransport http, Secret apiKey, boolean tracksOpens, Optional<WebhookFormat> webhook, Clock clock)
        implements HttpSender {
    @Override
    public HttpCall requestFor(OutboundMessage message) {
        String mail = SendGridMail.json(message, tracksOpens);
        return HttpCall.post("/v3/mail/send", "Bearer " + apiKey.value(), "application/json", mail);
    }

    @Override
    public CallOutcome outcomeOf(HttpReply reply) {
        return outcomeOf(reply, clock.instant());
    }

    static CallOutcome outcomeOf(HttpReply reply, Instant now) {
        // Only 202 is an acceptance: 200 is the sandbox's answer, or a proxy's.
        if (reply.status() == 202) {
            Optional<String> messageId = reply.headers().find("X-Message-Id");
            return new CallOutcome.Accepted(
                    messageId.filter(id -> !id.isEmpty()).orElse(null));
        }
        JsonNode errors = reply.json().path("errors");
        return reply.withRateLimitReset(now)
                .outcomeOfSend(null, errorClassOf(reply.status(), errors), errors.isArray());
    }

    /** SendGrid has no error codes, only the status and the field at fault. */
    private static Optional<ErrorClass> errorClassOf(int status, JsonNode errors) {
        List<String> fields = errors.valueStream()
                .flatMap(error -> error.path("field").stringValueOpt().stream())
                .toList();
        if (status == 400 && fields.contains("personalizations.0.to.0.email")) {
            return Optional.of(Refusal.INVALID_ADDRESS);
        }
        return status == 403 && fields.contains("from") ? Optional.of(Failure.SENDER_INCIDENT) : Optional.empty();
    }
}

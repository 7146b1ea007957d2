package dev.barid.provider.sendgrid;

import dev.barid.provider.spi.CallFailedException;
import dev.barid.provider.spi.CallGate;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.HttpCall;
import dev.barid.provider.spi.HttpTransport;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.provider.spi.message.OutboundMessage;
import java.time.Clock;
import java.util.Optional;

/** SendGrid has no look-up, as its logs cannot be searched for an attempt. An event names its attempt instead. */
final class SendGridAdapter implements MessageSender {
    private final SendGridProvider.Settings settings;
    private final WebhookFormat webhook;
    private final HttpTransport http;
    private final Clock clock;

    SendGridAdapter(SendGridProvider.Settings settings, WebhookFormat webhook, Context context) {
        this.settings = settings;
        this.webhook = webhook;
        this.http = context.openHttp(settings.baseUrl());
        this.clock = context.clock();
    }

    @Override
    public CallOutcome send(OutboundMessage message, CallGate gate) {
        HttpCall call = HttpCall.post(
                "/v3/mail/send",
                "Bearer " + settings.apiKey().value(),
                "application/json",
                SendGridMail.json(message, settings.tracksOpens()));
        try {
            return SendGridReplies.outcomeOf(http.call(call, gate), clock.instant());
        } catch (CallFailedException e) {
            return e.outcome();
        }
    }

    @Override
    public Optional<WebhookFormat> webhook() {
        return Optional.of(webhook);
    }

    @Override
    public void close() {
        http.close();
    }
}

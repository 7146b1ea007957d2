package dev.barid.provider.twilio;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.WebhookRequest;
import dev.barid.provider.support.UrlEncodedForm;
import java.net.URI;
import java.security.Signature;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** Status callbacks and inbound messages, signed in {@code X-Twilio-Signature}. */
record TwilioWebhook(TwilioProvider.Settings settings, URI url) implements WebhookFormat {
    static final String ATTEMPT = "attempt";

    private static final Pattern STORABLE = Pattern.compile("\\P{Cc}{1,128}");

    @Override
    public Signature verify(WebhookRequest request) {
        // A JSON body is not signed itself: its hash is, as part of the URL.
        Optional<String> bodyHash = UrlEncodedForm.parse(request.query()).get("bodySHA256");
        if (bodyHash.isPresent() && !bodyHash.get().equals(DigestUtils.sha256Hex(request.body()))) {
            return Signature.INVALID;
        }
        String signedAfterUrl = (request.query().isEmpty() ? "" : "?" + request.query())
                + (bodyHash.isPresent() ? "" : sortedFields(UrlEncodedForm.parse(request.text())));
        String given = request.header("X-Twilio-Signature").orElse("");
        var hmac = new HmacUtils(HmacAlgorithms.HMAC_SHA_1, settings.authToken().bytes());
        boolean valid = spellingsOfUrl()
                .map(spelling -> Base64.getEncoder().encodeToString(hmac.hmac(spelling + signedAfterUrl)))
                .anyMatch(expected -> Signature.compare(expected, given) == Signature.VALID);
        return valid ? Signature.VALID : Signature.INVALID;
    }

    /** Twilio signs the URL sometimes with its port and sometimes without. */
    private Stream<String> spellingsOfUrl() {
        int defaultPort = url.getScheme().equals("https") ? 443 : 80;
        String host = url.getScheme() + "://" + url.getHost();
        return Stream.of(
                host + url.getRawPath(),
                host + ":" + (url.getPort() < 0 ? defaultPort : url.getPort()) + url.getRawPath());
    }

    private static String sortedFields(UrlEncodedForm form) {
        return form.fields().stream()
                .map(field -> Map.entry(field.getName(), requireNonNullElse(field.getValue(), "")))
                .sorted(Map.Entry.<String, String>comparingByKey().thenComparing(Map.Entry.comparingByValue()))
                .map(field -> field.getKey() + field.getValue())
                .collect(joining());
    }

    @Override
    public List<ProviderEvent> read(WebhookRequest request) {
        String raw = request.text();
        UrlEncodedForm form = UrlEncodedForm.parse(raw);
        return List.of(storable(form, "MessageSid")
                .flatMap(sid -> receipt(sid, form, request).or(() -> inboundText(sid, form, raw)))
                .orElseGet(() -> new ProviderEvent.Other(raw)));
    }

    private Optional<ProviderEvent> receipt(String sid, UrlEncodedForm form, WebhookRequest request) {
        Optional<AttemptId> attempt =
                UrlEncodedForm.parse(request.query()).get(ATTEMPT).flatMap(AttemptId::parse);
        String code = storable(form, "ErrorCode").orElse(null);
        return storable(form, "MessageStatus")
                .or(() -> storable(form, "SmsStatus"))
                .filter(status -> !status.equals("received"))
                .map(status -> TwilioCodes.receipt(
                        attempt.orElse(null), sid, status, code, settings.errorCodes(), request.text()));
    }

    /** Ids, statuses and codes are stored as they are, and PostgreSQL takes no NUL. */
    private static Optional<String> storable(UrlEncodedForm form, String name) {
        return form.get(name).filter(STORABLE.asMatchPredicate());
    }

    /** {@code OptOutType} is passed on, as a messaging service can have keywords of its own. */
    private static Optional<ProviderEvent> inboundText(String sid, UrlEncodedForm form, String raw) {
        List<String> senders = Stream.of("To", "MessagingServiceSid")
                .flatMap(name -> storable(form, name).stream())
                .toList();
        Boolean optOut = form.get("OptOutType")
                .map(Map.of("STOP", true, "START", false)::get)
                .orElse(null);
        return form.get("From")
                .map(address -> new ProviderEvent.InboundText(
                        sid, address, senders, form.get("Body").orElse(""), optOut, raw));
    }

    /** Empty TwiML, so that Twilio sends nothing back to the recipient. */
    @Override
    public Acknowledgement acknowledgement() {
        return new Acknowledgement("text/xml", "<Response/>");
    }
}

package dev.barid.provider.twilio;

import static java.util.Objects.requireNonNullElse;

import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.WebhookFormat;
import dev.barid.provider.spi.WebhookRequest;
import dev.barid.provider.support.UrlEncodedForm;
import java.net.URI;
import java.security.Signature;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;
import org.apache.hc.core5.http.NameValuePair;

/** Status callbacks and inbound messages, signed in {@code X-Twilio-Signature}. */
record TwilioWebhook(TwilioProvider.Settings settings, URI url) implements WebhookFormat {
    static final String ATTEMPT = "attempt";

    private static final String BODY_HASH = "bodySHA256";
    private static final Comparator<NameValuePair> SIGNED_ORDER =
            Comparator.comparing(NameValuePair::getName).thenComparing(TwilioWebhook::valueOf);
    private static final Pattern STORABLE = Pattern.compile("\\P{Cc}{1,128}");

    @Override
    public Signature verify(WebhookRequest request) {
        // A JSON body is not signed itself: its hash is, as part of the URL.
        Optional<String> bodyHash = request.query().contains(BODY_HASH)
                ? UrlEncodedForm.parse(request.query()).get(BODY_HASH)
                : Optional.empty();
        if (bodyHash.isPresent() && !bodyHash.get().equals(DigestUtils.sha256Hex(request.body()))) {
            return Signature.INVALID;
        }
        String signedAfterUrl = (request.query().isEmpty() ? "" : "?" + request.query())
                + (bodyHash.isPresent() ? "" : sortedFields(UrlEncodedForm.parse(request.text())));
        String given = request.header("X-Twilio-Signature").orElse("");
        var hmac = new HmacUtils(HmacAlgorithms.HMAC_SHA_1, settings.authToken().bytes());
        for (String spelling : spellingsOfUrl()) {
            String expected = Base64.getEncoder().encodeToString(hmac.hmac(spelling + signedAfterUrl));
            if (Signature.compare(expected, given) == Signature.VALID) {
                return Signature.VALID;
            }
        }
        return Signature.INVALID;
    }

    /** Twilio signs the URL sometimes with its port and sometimes without. The spelling that it was given is first. */
    private List<String> spellingsOfUrl() {
        String host = url.getScheme() + "://" + url.getHost();
        String path = url.getRawPath();
        return url.getPort() < 0
                ? List.of(host + path, host + (url.getScheme().equals("https") ? ":443" : ":80") + path)
                : List.of(host + ":" + url.getPort() + path, host + path);
    }

    private static String sortedFields(UrlEncodedForm form) {
        var fields = new ArrayList<>(form.fields());
        fields.sort(SIGNED_ORDER);
        var joined = new StringBuilder();
        for (NameValuePair field : fields) {
            joined.append(field.getName()).append(valueOf(field));
        }
        return joined.toString();
    }

    private static String valueOf(NameValuePair field) {
        return requireNonNullElse(field.getValue(), "");
    }

    @Override
    public List<ProviderEvent> read(WebhookRequest request) {
        String raw = request.text();
        UrlEncodedForm form = UrlEncodedForm.parse(raw);
        return List.of(storable(form, "MessageSid")
                .flatMap(sid -> receipt(sid, form, request.query(), raw).or(() -> inboundText(sid, form, raw)))
                .orElseGet(() -> new ProviderEvent.Other(raw)));
    }

    private Optional<ProviderEvent> receipt(String sid, UrlEncodedForm form, String query, String raw) {
        Optional<AttemptId> attempt = UrlEncodedForm.parse(query).get(ATTEMPT).flatMap(AttemptId::parse);
        String code = storable(form, "ErrorCode").orElse(null);
        return storable(form, "MessageStatus")
                .or(() -> storable(form, "SmsStatus"))
                .filter(status -> !status.equals("received"))
                .map(status ->
                        TwilioCodes.receipt(attempt.orElse(null), sid, status, code, settings.errorCodes(), raw));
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

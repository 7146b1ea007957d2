package dev.barid.bench.mock;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.simulator.vonage.VonageSimulator;
import io.netty.channel.EventLoopGroup;
import java.net.URI;
import java.security.MessageDigest;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import javax.crypto.Mac;
import org.apache.commons.codec.digest.DigestUtils;
import org.apache.commons.codec.digest.HmacAlgorithms;
import org.apache.commons.codec.digest.HmacUtils;

/** Posts Vonage's two signed receipts for each message, each until it is taken. Runs on the mock's event loop. */
@SuppressWarnings("FutureReturnValueIgnored") // A receipt that fails is posted again, until the scenario ends.
public final class MockReceipts {
    private static final int CONNECTIONS = 256;
    private static final int RETRY_MILLIS = 200;
    private static final Base64.Encoder BASE64 = Base64.getUrlEncoder().withoutPadding();
    private static final String JWT_HEADER = base64("{\"alg\":\"HS256\",\"typ\":\"JWT\"}");

    private final Mac mac =
            HmacUtils.getInitializedMac(HmacAlgorithms.HMAC_SHA_256, VonageSimulator.SIGNATURE_SECRET.getBytes(UTF_8));
    private final MessageDigest sha256 = DigestUtils.getSha256Digest();
    private final Map<String, AsyncPoster> postersByUrl = new HashMap<>();
    private final LongAdder refused = new LongAdder();
    private final EventLoopGroup loop;
    private volatile Instant lastTaken = Instant.EPOCH;
    private volatile boolean stopped;

    record Message(String id, String from, String to, String clientRef) {}

    MockReceipts(EventLoopGroup loop) {
        this.loop = loop;
    }

    void send(String url, Message message) {
        AsyncPoster hub = postersByUrl.computeIfAbsent(url, any -> new AsyncPoster(loop, URI.create(url), CONNECTIONS));
        post(hub, message, "submitted", () -> post(hub, message, "delivered", () -> lastTaken = Instant.now()));
    }

    private void post(AsyncPoster hub, Message message, String status, Runnable whenTaken) {
        hub.post(() -> signed(message, status)).thenAccept(answer -> {
            if (answer / 100 == 2) {
                whenTaken.run();
            } else if (!stopped) {
                refused.increment();
                loop.schedule(() -> post(hub, message, status, whenTaken), RETRY_MILLIS, TimeUnit.MILLISECONDS);
            }
        });
    }

    private AsyncPoster.Post signed(Message message, String status) {
        Instant now = Instant.now().truncatedTo(ChronoUnit.SECONDS);
        String body = "{\"message_uuid\":\"" + message.id() + "\",\"to\":\"" + message.to() + "\",\"from\":\""
                + message.from() + "\",\"channel\":\"sms\",\"timestamp\":\"" + now + "\",\"status\":\"" + status
                + "\",\"client_ref\":\"" + message.clientRef() + "\",\"sms\":{\"count_total\":\"1\"}}";
        String hash = HexFormat.of().formatHex(sha256.digest(body.getBytes(UTF_8)));
        String claims = "{\"iat\":" + now.getEpochSecond() + ",\"jti\":\"" + MockProvider.randomId()
                + "\",\"iss\":\"Vonage\",\"payload_hash\":\"" + hash + "\",\"api_key\":\"" + VonageSimulator.API_KEY
                + "\"}";
        String signed = JWT_HEADER + "." + base64(claims);
        return new AsyncPoster.Post(signed + "." + BASE64.encodeToString(mac.doFinal(signed.getBytes(UTF_8))), body);
    }

    private static String base64(String text) {
        return BASE64.encodeToString(text.getBytes(UTF_8));
    }

    /** When the hub last took a final receipt. */
    public Instant lastTaken() {
        return lastTaken;
    }

    public long refused() {
        return refused.sum();
    }

    void stop() {
        stopped = true;
    }
}

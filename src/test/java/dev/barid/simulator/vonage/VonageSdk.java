package dev.barid.simulator.vonage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.vonage.client.HttpConfig;
import com.vonage.client.VonageClient;
import com.vonage.client.messages.MessageResponseException;
import com.vonage.client.messages.MessagesClient;
import com.vonage.client.messages.sms.SmsTextRequest;
import dev.barid.simulator.CallbackServer;
import dev.barid.simulator.TestSimulator;
import java.util.Base64;
import java.util.UUID;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.apache.commons.codec.digest.DigestUtils;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

/** Vonage's own client, with every one of its base URLs set to the simulator's. */
public final class VonageSdk {
    // Kept in a field, as a logger that is garbage-collected loses its level.
    private static final Logger SDK_LOG = Logger.getLogger("com.vonage");

    static {
        // The SDK logs every refusal with a stack trace, and its HTTP client every byte.
        SDK_LOG.setLevel(Level.OFF);
        ((ch.qos.logback.classic.Logger) LoggerFactory.getLogger("org.apache.http"))
                .setLevel(ch.qos.logback.classic.Level.WARN);
    }

    private final MessagesClient client;

    public VonageSdk(TestSimulator simulator) {
        this(
                simulator,
                VonageClient.builder().apiKey(TestSimulator.VONAGE_API_KEY).apiSecret(TestSimulator.VONAGE_API_SECRET));
    }

    VonageSdk(TestSimulator simulator, VonageClient.Builder login) {
        client = login.httpConfig(HttpConfig.builder().baseUri(simulator.url()).build())
                .build()
                .getMessagesClient();
    }

    public static SmsTextRequest.Builder sms(String to) {
        return SmsTextRequest.builder().from("Acme").to(to).text("hi");
    }

    /** The SDK checks only the token, so the hash of the body is compared here. */
    public static boolean isSigned(CallbackServer.Post post) {
        String token = post.headers().getFirst("Authorization").substring("Bearer ".length());
        String hash = JsonMapper.shared()
                .readTree(Base64.getUrlDecoder().decode(token.split("\\.", -1)[1]))
                .get("payload_hash")
                .asString();
        return MessagesClient.verifySignature(token, TestSimulator.VONAGE_SIGNATURE_SECRET)
                && hash.equals(DigestUtils.sha256Hex(post.body().getBytes(UTF_8)));
    }

    public UUID send(SmsTextRequest.Builder sms) {
        return client.sendMessage(sms.build()).getMessageUuid();
    }

    MessageResponseException refusalOf(SmsTextRequest.Builder sms) {
        return catchThrowableOfType(MessageResponseException.class, () -> send(sms));
    }
}

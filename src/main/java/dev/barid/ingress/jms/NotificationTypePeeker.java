package dev.barid.ingress.jms;

import static java.nio.charset.StandardCharsets.UTF_16LE;

import dev.barid.infra.Json;
import dev.barid.infra.input.JsonBody;
import io.netty.buffer.ByteBufInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.zip.InflaterInputStream;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.ICoreMessage;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.LargeBodyReader;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;

/**
 * Finds a request's type while the broker holds the message. It stops at the type, but reads as far as a valid request
 * can reach, since giving up would put the request in the wrong class's queue.
 */
final class NotificationTypePeeker {
    private static final String FIELD = "notification_type";

    /** A text's header is a byte that says whether there is a text, and its length. */
    private static final int TEXT_HEADER_BYTES = 1 + Integer.BYTES;

    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Json.MAX_NESTING)
                    .maxDocumentLength(JsonBody.MAX_BYTES)
                    .build())
            .build();

    private NotificationTypePeeker() {}

    /** Returns empty if the body is unreadable. The hub says why when it reads the message itself. */
    static Optional<String> notificationType(Message request) {
        ICoreMessage message = request.toCore();
        // Avoids getDataBuffer, which loads and inflates a body of any size.
        try {
            if (!message.isLargeMessage()) {
                var buffer = message.getReadOnlyBodyBuffer().byteBuf();
                return typeIn(message, new ByteBufInputStream(buffer));
            }
            try (LargeBodyReader file = message.getLargeBodyReader()) {
                file.open();
                return typeIn(message, new LargeBodyStream(file));
            }
        } catch (IOException | ActiveMQException | RuntimeException | OutOfMemoryError unreadable) {
            // A damaged map may claim a value larger than the heap.
            return Optional.empty();
        }
    }

    private static Optional<String> typeIn(ICoreMessage message, InputStream stored) throws IOException {
        boolean compressed = message.getBooleanProperty(Message.HDR_LARGE_COMPRESSED);
        try (InputStream body = compressed ? new InflaterInputStream(stored) : stored) {
            Object type = switch (message.getType()) {
                case Message.BYTES_TYPE -> inJson(JSON.createParser(ObjectReadContext.empty(), body));
                case Message.TEXT_TYPE -> inText(body);
                case Message.MAP_TYPE ->
                    JmsBodies.map(body.readNBytes(JmsBodies.MAX_WIRE_BYTES)).getProperty(SimpleString.of(FIELD));
                default -> null;
            };
            return Optional.ofNullable(type).map(Object::toString);
        }
    }

    private static @Nullable String inText(InputStream body) throws IOException {
        body.skipNBytes(TEXT_HEADER_BYTES);
        return inJson(JSON.createParser(ObjectReadContext.empty(), new InputStreamReader(body, UTF_16LE)));
    }

    private static @Nullable String inJson(JsonParser json) {
        try (json) {
            if (json.nextToken() != JsonToken.START_OBJECT) {
                return null;
            }
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                json.nextToken();
                if (name.equals(FIELD)) {
                    return json.getValueAsString();
                }
                json.skipChildren();
            }
            return null;
        }
    }

    private static final class LargeBodyStream extends InputStream {
        private final LargeBodyReader file;

        LargeBodyStream(LargeBodyReader file) {
            this.file = file;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            try {
                return file.readInto(ByteBuffer.wrap(bytes, offset, length));
            } catch (ActiveMQException e) {
                throw new IOException(e);
            }
        }
    }
}

package dev.barid.ingress.jms;

import dev.barid.infra.Json;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Problem;
import dev.barid.infra.memory.RequestMemory;
import io.netty.buffer.Unpooled;
import java.io.ByteArrayOutputStream;
import java.util.Map;
import java.util.function.Function;
import org.apache.activemq.artemis.api.core.ActiveMQBuffers;
import org.apache.activemq.artemis.api.core.ActiveMQException;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.api.core.client.ClientMessage;
import org.apache.activemq.artemis.reader.MapMessageUtil;
import org.apache.activemq.artemis.reader.TextMessageUtil;
import org.apache.activemq.artemis.utils.collections.TypedProperties;
import tools.jackson.databind.JsonNode;

/** Turns a text, bytes or map message into the bytes that an HTTP caller would have sent. */
final class JmsBodies {
    /** Artemis writes text at two bytes a character, behind a short header. */
    static final int MAX_WIRE_BYTES = 2 * JsonBody.MAX_BYTES + 16;

    private JmsBodies() {}

    /** @throws ActiveMQException if the body did not arrive whole */
    static byte[] json(ClientMessage message, Function<Map<String, Object>, JsonNode> unflatten)
            throws ActiveMQException {
        var wire = new CappedBuffer();
        if (!isStreamed(message)) {
            // A request that had to wait is read again.
            message.getBodyBuffer().resetReaderIndex();
        }
        message.saveToOutputStream(wire);
        byte[] json = switch (message.getType()) {
            case Message.BYTES_TYPE -> wire.all();
            case Message.TEXT_TYPE -> text(wire.all());
            case Message.MAP_TYPE -> Json.bytes(unflatten.apply(map(wire.all()).getMap()));
            case Message.OBJECT_TYPE ->
                throw Problem.unreadable("An ObjectMessage is never opened. Send JSON as text or bytes, or a map.");
            default -> throw Problem.unreadable("Send JSON as a TextMessage or a BytesMessage, or a MapMessage.");
        };
        RequestMemory.requireWithinLimits(json);
        return json;
    }

    /** Whether the body is large or compressed, so that its size is not known before it is read. */
    static boolean isStreamed(ClientMessage message) {
        return message.isLargeMessage() || message.containsProperty(Message.HDR_LARGE_COMPRESSED);
    }

    static int maxBytesOf(ClientMessage message) {
        return isStreamed(message) ? MAX_WIRE_BYTES : message.getBodySize();
    }

    static Problem damaged() {
        return Problem.unreadable("The message's body is damaged.");
    }

    private static byte[] text(byte[] wire) {
        SimpleString text;
        try {
            text = TextMessageUtil.readBodyText(ActiveMQBuffers.wrappedBuffer(Unpooled.wrappedBuffer(wire)));
        } catch (RuntimeException e) {
            throw damaged();
        }
        return JsonBody.bytesOf(text == null ? "" : text.toString());
    }

    static TypedProperties map(byte[] wire) {
        try {
            return MapMessageUtil.readBodyMap(ActiveMQBuffers.wrappedBuffer(Unpooled.wrappedBuffer(wire)));
        } catch (RuntimeException e) {
            throw damaged();
        }
    }

    /** Keeps one byte over the limit at most. The size that a message states may be false, or before inflation. */
    private static final class CappedBuffer extends ByteArrayOutputStream {
        @Override
        public synchronized void write(int oneByte) {
            write(new byte[] {(byte) oneByte}, 0, 1);
        }

        @Override
        public synchronized void write(byte[] bytes, int offset, int length) {
            super.write(bytes, offset, Math.min(length, MAX_WIRE_BYTES + 1 - count));
        }

        byte[] all() {
            if (size() > MAX_WIRE_BYTES) {
                throw JsonBody.tooLarge();
            }
            return toByteArray();
        }
    }
}

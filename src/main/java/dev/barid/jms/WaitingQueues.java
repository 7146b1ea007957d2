package dev.barid.jms;

import dev.barid.platform.Sealed;
import dev.barid.platform.Vault;
import dev.barid.platform.alert.RequestFailures;
import jakarta.jms.BytesMessage;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import java.io.ByteArrayOutputStream;
import java.util.Base64;
import java.util.UUID;
import org.apache.activemq.artemis.api.jms.ActiveMQJMSConstants;
import org.springframework.stereotype.Component;

/** Keeps requests that are not urgent out of the way of those that are. They wait encrypted. */
@Component
class WaitingQueues {
    private static final String SEAL_ID = "seal";

    /** @param body the bytes as they came, in Base64 */
    private record Waiting(Envelope envelope, String body) {}

    private final Vault vault;
    private final RequestFailures failures;

    WaitingQueues(Vault vault, RequestFailures failures) {
        this.vault = vault;
        this.failures = failures;
    }

    /** In the transaction that takes it from the intake queue. */
    void put(JmsRequest request, String queue) throws JMSException {
        UUID id = UUID.randomUUID();
        Sealed sealed;
        try {
            sealed = vault.seal(
                    id, new Waiting(request.envelope(), Base64.getEncoder().encodeToString(request.body())));
        } catch (RuntimeException | VirtualMachineError failure) {
            request.meet(failures.explain("Sealing a JMS request", failure));
            return;
        }
        BytesMessage message = request.session().createBytesMessage();
        message.setStringProperty(SEAL_ID, id.toString());
        message.writeBytes(sealed.bytes());
        Durably.send(request.session(), queue, message);
        request.movedAside();
    }

    void unseal(JmsRequest request, Message message) throws JMSException {
        Waiting waiting = vault.open(
                UUID.fromString(message.getStringProperty(SEAL_ID)),
                new Sealed(bytesOf((BytesMessage) message)),
                Waiting.class);
        request.setEnvelope(waiting.envelope());
        request.setBody(Base64.getDecoder().decode(waiting.body()));
    }

    /** Not by {@code readBytes}, which throws an unchecked exception when the connection is lost. */
    private static byte[] bytesOf(BytesMessage message) throws JMSException {
        var bytes = new ByteArrayOutputStream();
        message.setObjectProperty(ActiveMQJMSConstants.JMS_ACTIVEMQ_SAVE_STREAM, bytes);
        return bytes.toByteArray();
    }
}

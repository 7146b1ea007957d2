package dev.barid.ingress.jms;

import org.apache.activemq.artemis.api.core.Interceptor;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.core.protocol.core.Packet;
import org.apache.activemq.artemis.core.protocol.core.impl.wireformat.MessagePacketI;
import org.apache.activemq.artemis.spi.core.protocol.RemotingConnection;

/**
 * Makes the hub's JMS client take every request for plain bytes, which it leaves unread. The client would decode any
 * other type inside {@code receive()}: into the heap whatever its size, and failing on a damaged body at each
 * redelivery.
 */
public final class RawBodyInterceptor implements Interceptor {
    private static final String TYPE_AS_SENT = "_BARID_TYPE";

    static byte typeAsSent(Message request) {
        return request.getObjectProperty(TYPE_AS_SENT) instanceof Byte type
                ? type
                : request.toCore().getType();
    }

    @Override
    public boolean intercept(Packet packet, RemotingConnection connection) {
        if (packet instanceof MessagePacketI delivery) {
            Message message = delivery.getMessage();
            if (message.getAddress() != null && TenantQueues.isAnyIntake(message.getAddress())) {
                message.putByteProperty(TYPE_AS_SENT, message.toCore().getType());
                message.toCore().setType(Message.BYTES_TYPE);
            }
        }
        return true;
    }
}

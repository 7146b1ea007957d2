package dev.barid.ingress.jms;

import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.MessageProducer;
import jakarta.jms.Session;
import org.apache.activemq.artemis.jms.client.ActiveMQQueue;

/** Sends what, unlike a lane's message, no row in the database can bring back: to the journal, and with no expiry. */
final class PersistentSender {
    private PersistentSender() {}

    static void send(Session session, String queue, Message message) throws JMSException {
        try (MessageProducer producer = session.createProducer(null)) {
            producer.send(
                    new ActiveMQQueue(queue),
                    message,
                    DeliveryMode.PERSISTENT,
                    Message.DEFAULT_PRIORITY,
                    Message.DEFAULT_TIME_TO_LIVE);
        }
    }
}

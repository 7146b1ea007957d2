import javax.jms.Connection;
import javax.jms.ConnectionFactory;
import javax.jms.Destination;
import javax.jms.Message;
import javax.jms.MessageConsumer;
import javax.jms.MessageProducer;
import javax.jms.Session;
import javax.jms.TextMessage;

/**
 * Knows only JMS 1.1. Its arguments are a connection factory's class, the URL, the tenant, its key, a reply queue or
 * "temporary", how many replies to print, and the requests to send first.
 */
public class LegacyProducer {
    public static void main(String[] arguments) throws Exception {
        ConnectionFactory factory = (ConnectionFactory)
                Class.forName(arguments[0]).getConstructor(String.class).newInstance(arguments[1]);
        Connection connection = factory.createConnection(arguments[2], arguments[3]);
        try {
            connection.start();
            Session session = connection.createSession(false, Session.AUTO_ACKNOWLEDGE);
            Destination replyQueue = arguments[4].equals("temporary")
                    ? session.createTemporaryQueue()
                    : session.createQueue(arguments[4]);
            MessageProducer sender =
                    session.createProducer(session.createQueue("barid.in." + arguments[2] + ".notifications"));
            for (int index = 6; index < arguments.length; index++) {
                Message request = session.createTextMessage(arguments[index]);
                request.setJMSReplyTo(replyQueue);
                sender.send(request);
                System.out.println("sent " + request.getJMSMessageID());
            }
            MessageConsumer replies = session.createConsumer(replyQueue);
            for (int count = Integer.parseInt(arguments[5]); count > 0; count--) {
                TextMessage reply = (TextMessage) replies.receive(60_000);
                System.out.println("reply " + reply.getJMSCorrelationID() + " " + reply.getIntProperty("status"));
            }
        } finally {
            connection.close();
        }
    }
}

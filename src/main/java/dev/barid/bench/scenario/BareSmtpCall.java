package dev.barid.bench.scenario;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.bench.measure.Arrival;
import dev.barid.infra.Loopback;
import jakarta.mail.Address;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntConsumer;

/** A campaign's mail as ready text, by the hub's mail library and nothing else. Each thread keeps a connection. */
final class BareSmtpCall implements IntConsumer, AutoCloseable {
    private static final String HEADERS = """
            Date: Mon, 4 Jan 2027 09:00:00 +0000\r
            From: Shop <hello@shop.example>\r
            Subject: Offer 0\r
            MIME-Version: 1.0\r
            Content-Type: text/plain; charset=UTF-8\r
            """;

    private final Map<Thread, Transport> connections = new ConcurrentHashMap<>();
    private final Session session;

    BareSmtpCall(int port) {
        var properties = new Properties();
        properties.setProperty("mail.smtp.host", Loopback.HOST);
        properties.setProperty("mail.smtp.port", Integer.toString(port));
        properties.setProperty("mail.smtp.localhost", "shop.example");
        properties.setProperty("mail.smtp.from", "hello@shop.example");
        this.session = Session.getInstance(properties);
    }

    @Override
    public void accept(int row) {
        var to = new InternetAddress();
        to.setAddress(Arrival.addressOf(Arrival.FIRST_AUDIENCE_PHONE + row));
        String text = HEADERS + "To: " + to.getAddress() + "\r\n\r\nOffer 0 for Name" + row + "\r\n";
        var mail = new MimeMessage(session) {
            @Override
            public void writeTo(OutputStream out, String[] ignoredHeaders) throws IOException {
                out.write(text.getBytes(UTF_8));
            }
        };
        try {
            connection().sendMessage(mail, new Address[] {to});
        } catch (MessagingException e) {
            throw new IllegalStateException(e);
        }
    }

    private Transport connection() throws MessagingException {
        Transport connection = connections.get(Thread.currentThread());
        if (connection == null) {
            connection = session.getTransport("smtp");
            connection.connect();
            connections.put(Thread.currentThread(), connection);
        }
        return connection;
    }

    @Override
    public void close() throws MessagingException {
        for (Transport connection : connections.values()) {
            connection.close();
        }
    }
}

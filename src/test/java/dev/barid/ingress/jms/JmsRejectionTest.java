package dev.barid.ingress.jms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.infra.input.JsonBody;
import dev.barid.testing.JmsProducer;
import dev.barid.testing.JmsProducer.Received;
import dev.barid.testing.TestHub;
import jakarta.jms.BytesMessage;
import jakarta.jms.DeliveryMode;
import jakarta.jms.JMSException;
import jakarta.jms.Message;
import jakarta.jms.ObjectMessage;
import java.time.Duration;
import java.util.List;
import org.apache.activemq.artemis.jms.client.ActiveMQMessage;
import org.apache.activemq.artemis.jms.client.ActiveMQTemporaryQueue;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class JmsRejectionTest extends JmsTestBase {
    /** The code of the reply and of the notice, which agree. */
    private String refusalOf(Message message) throws JMSException {
        String code = producer.ask(message).at("/code");
        assertThat(producer.nextRejection().at("/code")).isEqualTo(code);
        return code;
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "news"})
    void aBadRequestGetsHttpsProblemAndLeavesItsIdsButNotItsBody(String type) throws JMSException {
        String json = JmsProducer.json(type, "r1").replace("recipients", "recipents");
        Message request = producer.text(json);
        request.setJMSCorrelationID("order-7");

        Received reply = producer.ask(request);
        Received notice = producer.nextRejection();

        assertThat(reply.text()).isEqualTo(shop.post("/v1/notifications", json).text());
        assertThat(List.of(reply, notice)).allSatisfy(answer -> {
            assertThat(answer.status()).isEqualTo(422);
            assertThat(answer.correlationId()).isEqualTo("order-7");
            assertThat(answer.text()).contains("recipents").doesNotContain(TestHub.CODE, PHONE);
            assertThat(answer.message().getJMSDeliveryMode()).isEqualTo(DeliveryMode.PERSISTENT);
            assertThat(answer.message().getJMSExpiration()).isZero();
        });
        assertThat(List.of(notice.at("/message_id"), notice.at("/correlation_id"), notice.at("/request_id")))
                .containsExactly(request.getJMSMessageID(), "order-7", "r1");
    }

    @Test
    void whatIsNoJsonObjectIsUnreadable() throws JMSException {
        for (Message message : List.of(
                producer.text("{'code': " + TestHub.CODE),
                producer.text("[]"),
                producer.text("{'a': '\ud800'}"),
                producer.text("{'a':".repeat(Json.MAX_NESTING + 1) + "1" + "}".repeat(Json.MAX_NESTING + 1)),
                producer.session.createTextMessage(),
                producer.session.createBytesMessage(),
                producer.session.createStreamMessage(),
                producer.session.createMessage())) {
            assertThat(refusalOf(message)).isEqualTo("unreadable");
        }
    }

    @ParameterizedTest
    @ValueSource(bytes = {org.apache.activemq.artemis.api.core.Message.TEXT_TYPE, 99})
    void aBodyThatTheClientCouldNotDecodeIsRejected(byte type) throws JMSException {
        BytesMessage damaged = producer.session.createBytesMessage();
        damaged.writeBytes(new byte[] {1, 0, 0, 1, 0});
        ((ActiveMQMessage) damaged).getCoreMessage().setType(type);

        producer.sendAsItIs(damaged);

        assertThat(producer.nextRejection().at("/code")).isEqualTo("unreadable");
    }

    @Test
    void anObjectIsNeverDeserialised() throws JMSException {
        int before = DeserializationProbe.TRIPPED.get();
        ObjectMessage message = producer.session.createObjectMessage(new DeserializationProbe());

        producer.send(message);

        assertThat(producer.nextRejection().at("/detail")).contains("ObjectMessage");
        assertThat(DeserializationProbe.TRIPPED).hasValue(before);
        assertThat(message.getObject()).isNotNull();
        assertThat(DeserializationProbe.TRIPPED)
                .as("opening it does leave a trace")
                .hasValue(before + 1);
    }

    @Test
    void theSizeLimitIsHttpsToTheByte() throws JMSException {
        String json = JmsProducer.json("news", "r1");
        String largest = json + " ".repeat(JsonBody.MAX_BYTES - json.length());

        assertThat(producer.ask(producer.text(largest)).status()).isEqualTo(202);
        assertThat(refusalOf(producer.text(largest + " "))).isEqualTo("too_large");
    }

    @Test
    void aSmallMessageThatInflatesToAnEnormousOneIsTooLarge() throws JMSException {
        try (var compressing = new JmsProducer(port, "other", "other-key", "&compressLargeMessage=true")) {
            BytesMessage enormous = compressing.session.createBytesMessage();
            enormous.writeBytes(new byte[8 * JsonBody.MAX_BYTES]);

            assertThat(compressing.ask(enormous).at("/code")).isEqualTo("too_large");
            assertThat(compressing.nextRejection().status()).isEqualTo(413);
            assertThat(compressing
                            .ask(compressing.text(JmsProducer.json("plain", "r1") + " ".repeat(200_000)))
                            .status())
                    .isEqualTo(202);
        }
    }

    @Test
    void aKeysScopesHoldWhateverTheMessageClaims() throws JMSException {
        try (var sender = new JmsProducer(port, "shop", "sender-key")) {
            Message campaign = sender.request("news", "r1");
            campaign.setStringProperty("_BARID_SCOPES", "SEND CAMPAIGNS");

            assertThat(sender.ask(campaign).at("/detail")).isEqualTo("This API key lacks the scope campaigns.");
            assertThat(sender.ask(sender.request("plain", "r2")).status()).isEqualTo(202);
        }
        assertThat(producer.nextRejection().status()).isEqualTo(403);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "barid.sms.transactional",
                "barid.in.shop.notifications",
                "barid.in.other.rejected",
                "barid.in.shop.notifications.bulk",
                "barid.reply.other.app",
                "barid.reply.shop.eu.app",
                "barid.reply.shop.app::barid.sms.bulk",
                "barid.sms.bulk::ID:host-1-2-3:4:5",
                "activemq.management"
            })
    void aReplyQueueThatIsNotTheTenantsIsRefusedThoughItClaimsToBeTemporary(String queue) throws JMSException {
        Message request = producer.request("plain", "r1");
        request.setJMSReplyTo(new ActiveMQTemporaryQueue(queue, null));

        producer.send(request);

        assertThat(producer.nextRejection().at("/errors/0/field")).isEqualTo("JMSReplyTo");
        assertThat(hub.count("notification")).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "echo", "news"})
    void aRequestThatExpiresOnTheBrokerIsReportedAndNotSent(String type) throws JMSException {
        producer.sendExpired(producer.request(type, "late"));

        Received notice = producer.nextRejection();

        assertThat(notice.at("/errors/0/field")).isEqualTo("JMSExpiration");
        assertThat(notice.at("/request_id")).isEqualTo("late");
        assertThat(hub.count("notification")).isZero();
    }

    @Test
    void aRequestThatExpiresWhileItWaitsForItsLimitIsReportedAndNotSent() throws JMSException {
        try (var limited = new JmsProducer(port, "limited", "limited-key")) {
            for (int index = 0; index < 5; index++) {
                limited.ask(limited.request("news", "bulk" + index));
            }
            limited.sender.setTimeToLive(Math.max(0, hub.clock.millis() - System.currentTimeMillis())
                    + Duration.ofMinutes(5).toMillis());
            limited.send(limited.request("news", "late"));
            limited.sender.setTimeToLive(0);
            limited.ask(limited.request("plain", "behind-it"));

            hub.clock.advance(Duration.ofMinutes(10));

            assertThat(limited.nextRejection().at("/request_id")).isEqualTo("late");
        }
        assertThat(hub.count("notification WHERE request_id = 'late'")).isZero();
    }

    @Test
    void aRequestThatCrashesTheHubIsReportedAndLoggedAndTheNextGoesThrough() throws JMSException {
        hub.jdbc()
                .sql("ALTER TABLE notification ADD CONSTRAINT crash CHECK (request_id <> 'crash')")
                .update();
        try {
            assertThat(refusalOf(producer.request("plain", "crash"))).isEqualTo("internal_error");
            assertThat(producer.ask(producer.request("plain", "next")).status()).isEqualTo(202);
        } finally {
            hub.jdbc().sql("ALTER TABLE notification DROP CONSTRAINT crash").update();
        }
        assertThat(hub.takeErrorsLogged()).containsExactly("Accepting a JMS request failed");
    }
}

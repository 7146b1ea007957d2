package dev.barid.ingress.jms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Sent;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import org.junit.jupiter.api.Test;

class JmsCampaignNameTest extends JmsTestBase {
    @Test
    void aMapMessageNamesItsCampaign() throws JMSException {
        MapMessage request = producer.session.createMapMessage();
        request.setString("notification_type", "offer");
        request.setString("name", "Spring sale");
        request.setString("audience_id", shop.audienceOf("phone,first name\n07400100001,Sam\n"));

        Sent sent = new Sent(shop, producer.ask(request).at("/notification_id"));

        assertThat(sent.status().path("name").asString()).isEqualTo("Spring sale");
    }
}

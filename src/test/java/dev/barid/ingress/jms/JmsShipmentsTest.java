package dev.barid.ingress.jms;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.JmsProducer;
import dev.barid.testing.Shipped;
import jakarta.jms.JMSException;
import jakarta.jms.MapMessage;
import jakarta.jms.Message;
import java.util.List;
import java.util.Map;
import org.apache.activemq.artemis.jms.client.ActiveMQQueue;
import org.junit.jupiter.api.Test;

class JmsShipmentsTest extends JmsTestBase {

    private JmsProducer.Received ask(Message message) throws JMSException {
        message.setJMSReplyTo(producer.replyQueue());
        producer.session
                .createProducer(new ActiveMQQueue("barid.in.shop.shipments"))
                .send(message);
        return producer.nextReply();
    }

    @Test
    void aRequestIsAnsweredAsOverHttpAndItsRefusedShipmentsAreReported() throws JMSException {
        String json = "{'shipments': [{'tracking_number': 'LV10000001'}, {'tracking_number': '9.40011E+21'}]}";

        JmsProducer.Received reply = ask(producer.text(json));

        assertThat(reply.text()).isEqualTo(shop.post("/v1/shipments", json).text());
        assertThat(producer.nextRejection().at("/shipments/1/error/code")).isEqualTo("invalid_tracking_number");
        new Shipped(shop, reply.at("/shipments/0/shipment_id")).await("REGISTERED");
    }

    @Test
    void aMapMessageIsOneShipment() throws JMSException {
        MapMessage request = producer.session.createMapMessage();
        for (var entry : Map.of(
                        "tracking_number",
                        "00340434161094042557",
                        "class",
                        "backfill",
                        "user_id",
                        "u1",
                        "params.first_name",
                        "Sam")
                .entrySet()) {
            request.setString(entry.getKey(), entry.getValue());
        }

        var shipped = new Shipped(shop, ask(request).at("/shipments/0/shipment_id"));

        assertThat(List.of(shipped.at("tracking_number"), shipped.at("class"), shipped.at("user_id")))
                .containsExactly("00340434161094042557", "backfill", "u1");
    }

    @Test
    void aMapMessageCarriesTheDetailsThatACarrierWants() throws JMSException {
        MapMessage request = producer.session.createMapMessage();
        request.setString("tracking_number", "NEEDSDATE1");
        request.setString("ship_date", "2027-03-14");
        request.setString("promised_by", "2027-03-18");

        Shipped shipped = new Shipped(shop, ask(request).at("/shipments/0/shipment_id")).await("REGISTERED");

        assertThat(shipped.at("promised_by")).isEqualTo("2027-03-18");
    }
}

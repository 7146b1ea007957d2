package dev.barid.ingress.jms;

import static dev.barid.testing.Mutations.oneOf;
import static dev.barid.testing.Mutations.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.infra.input.JsonBody;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.FlatRequest;
import dev.barid.testing.Mutations;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.message.impl.CoreMessage;
import tools.jackson.databind.JsonNode;

class JmsBodyPropertiesTest {
    private static Message message(Random random, String json) {
        var message = new CoreMessage(1, 100);
        if (random.nextBoolean()) {
            message.setType(Message.TEXT_TYPE).getBodyBuffer().writeNullableSimpleString(SimpleString.of(json));
        } else {
            message.setType(Message.BYTES_TYPE).getBodyBuffer().writeBytes(json.getBytes(UTF_8));
        }
        return message;
    }

    @Property(tries = 500, seed = "1")
    void theBrokerSeesTheTypeThatTheHubWillRead(@ForAll Random random) {
        String type = Mutations.awkward(random);
        var fields = new ArrayList<>(List.of(
                "\"notification_type\": " + Json.text(type),
                "\"template_params\": {\"notification_type\": \"inner\"}",
                "\"recipients\": [{\"notification_type\": [1]}, " + Json.text(Mutations.awkward(random)) + "]"));
        Collections.shuffle(fields, random);
        String json = "{" + String.join(", ", fields) + "}";
        String damaged = new String(Mutations.of(random, json).getBytes(UTF_8), UTF_8);

        assertThat(NotificationTypePeeker.notificationType(message(random, json)))
                .contains(type);
        Optional<String> peeked = NotificationTypePeeker.notificationType(message(random, damaged));
        Optional<String> read = unlessRefused(Problem.class, damaged.getBytes(UTF_8), JsonBody::parseObject)
                .flatMap(request -> request.path("notification_type").stringValueOpt());
        read.ifPresent(sent -> assertThat(peeked).as(damaged).contains(sent));
        assertBothHappen("damaged but read", read.isPresent());
    }

    private static void assertBothHappen(String label, boolean outcome) {
        Statistics.label(label).collect(outcome).coverage(outcomes -> {
            outcomes.check(true).percentage(share -> share > 10);
            outcomes.check(false).percentage(share -> share > 10);
        });
    }

    @Property(tries = 200, seed = "2")
    void parametersAreTheSameFlatAndAsJson(@ForAll Random random) {
        Map<String, String> params = Map.of("a.b", Mutations.awkward(random), "phone", Mutations.awkward(random));
        var flat = new HashMap<String, Object>();
        params.forEach((name, value) -> flat.put("template_params." + name, value));
        JsonNode expected = Json.MAPPER.valueToTree(Map.of("template_params", params));

        assertThat(FlatRequest.toJson(flat)).isEqualTo(expected);
        assertThat(FlatRequest.toJson(Map.of("template_params", Json.text(params))))
                .isEqualTo(expected);
    }

    @Property(tries = 1_000, seed = "3")
    void anyMapIsARequestOrAProblem(@ForAll Random random) {
        var entries = new HashMap<String, Object>();
        for (int left = random.nextInt(1, 4); left > 0; left--) {
            entries.put(
                    oneOf(random, "recipients", "template_params", "params", "params.a", "phone", "class", ""),
                    Mutations.<Object>oneOf(
                            random,
                            Mutations.of(random, "u1, u2", "[{\"phone\": \"+447400123456\"}]", "{\"total\": 10.50}"),
                            Mutations.of(random, "[]", "{}"),
                            oneOf(random, Double.NaN, 1.5, Double.POSITIVE_INFINITY),
                            Mutations.<Object>oneOf(random, 7L, true, 'c', new byte[1], null)));
        }

        Optional<JsonNode> notification = unlessRefused(Problem.class, entries, FlatRequest::toJson);
        Optional<JsonNode> shipment = unlessRefused(Problem.class, entries, FlatRequest::toShipment);

        notification.ifPresent(request -> assertThat(request.has("phone")).isFalse());
        notification
                .filter(any -> entries.get("phone") instanceof String)
                .ifPresent(request ->
                        assertThat(request.at("/recipients/0/phone").asString()).isEqualTo(entries.get("phone")));
        shipment.ifPresent(request -> assertThat(request.path("shipments")).hasSize(1));
        assertBothHappen("is a notification", notification.isPresent());
        assertBothHappen("is a shipment", shipment.isPresent());
    }
}

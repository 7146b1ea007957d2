package dev.barid;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.testing.Sent;
import dev.barid.testing.TestHub;
import jakarta.jms.ConnectionFactory;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.camel.CamelContext;
import org.apache.camel.Exchange;
import org.apache.camel.Route;
import org.apache.camel.builder.NotifyBuilder;
import org.apache.camel.builder.RouteBuilder;
import org.apache.camel.component.jms.JmsComponent;
import org.apache.camel.component.mock.MockEndpoint;
import org.apache.camel.spi.RouteController;
import org.apache.camel.test.junit5.CamelTestSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Stands between the hub's wake-ups and its consumers, on the real broker, and does what a broker may do. */
@Tag("slow")
class RoutesTest extends CamelTestSupport {
    private static final String PHONE = "+447400123456";
    private static final String LANE = "sms.transactional";
    private static final String QUEUE = "jms:queue:barid." + LANE;

    private final TestHub hub = TestHub.shared();
    private final RouteController hubRoutes = hub.bean(CamelContext.class).getRouteController();
    private final MessageSimulator twilio = hub.simulator.twilio();

    @Override
    protected RouteBuilder createRouteBuilder() {
        context.addComponent("jms", JmsComponent.jmsComponent(hub.bean(ConnectionFactory.class)));
        return new RouteBuilder() {
            @Override
            public void configure() {
                from(QUEUE + "?receiveTimeout=100")
                        .routeId("thief")
                        .autoStartup(false)
                        .to("mock:stolen");
            }
        };
    }

    @BeforeEach
    void stopTheLanesConsumers() throws Exception {
        hub.reset();
        hubRoutes.stopRoute(LANE);
    }

    @AfterEach
    void startThemAgain() throws Exception {
        hubRoutes.startRoute(LANE);
    }

    private Exchange stealNextMessage() throws Exception {
        MockEndpoint stolen = getMockEndpoint("mock:stolen");
        stolen.reset();
        stolen.expectedMinimumMessageCount(1);
        context.getRouteController().startRoute("thief");
        stolen.assertIsSatisfied();
        context.getRouteController().stopRoute("thief");
        return stolen.getExchanges().get(stolen.getReceivedCounter() - 1);
    }

    private void deliver(Exchange message, int copies) throws Exception {
        var consumed = new NotifyBuilder(hub.bean(CamelContext.class))
                .fromRoute(LANE)
                .whenDone(copies)
                .create();
        IntStream.range(0, copies)
                .forEach(any -> template.sendBody(QUEUE, message.getMessage().getBody(String.class)));
        hubRoutes.startRoute(LANE);
        assertThat(consumed.matches(60, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void aDoubledLaneMessageMakesOneCall() throws Exception {
        Sent sent = hub.as("shop").sendCode("plain", PHONE).await("PLANNED");

        deliver(stealNextMessage(), 5);
        sent.await("DELIVERED");
        hub.settle();

        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void aLostLaneMessageIsSentAgainAndClaimsNothingIfItTurnsUp() throws Exception {
        Sent sent = hub.as("shop").sendCode("plain", PHONE).await("PLANNED");
        Exchange lost = stealNextMessage();

        hubRoutes.startRoute(LANE);
        sent.await("DELIVERED");
        deliver(lost, 1);

        hub.settle();
        assertThat(twilio.calls()).hasSize(1);
    }

    @Test
    void whatExpiresInItsLaneIsNotSent() throws Exception {
        Sent sent = hub.as("shop").sendCode("auth.otp", PHONE).await("PLANNED");
        Exchange late = stealNextMessage();

        hub.clock.advance(Duration.ofMinutes(5));
        deliver(late, 1);

        sent.await("EXPIRED expired");
        assertThat(twilio.calls()).isEmpty();
    }

    @Test
    void aLaneMessageHoldsOnlyTheNameOfItsLane() throws Exception {
        hub.as("shop").sendCode("plain", PHONE).await("PLANNED");

        Exchange message = stealNextMessage();

        assertThat(message.getMessage().getBody(String.class)).isEqualTo(LANE);
        assertThat(message.getMessage().getHeaders().keySet())
                .allMatch(name -> name.startsWith("JMS") || name.startsWith("Camel"));
    }

    @Test
    void aStoppedLaneClaimsNothingAndHoldsUpNoOtherClass() {
        Sent waiting = hub.as("shop")
                .sendCode(
                        "plain",
                        IntStream.range(0, 1_000)
                                .mapToObj("+4474001%05d"::formatted)
                                .toArray(String[]::new));
        waiting.awaitAll("PLANNED", 1_000);

        hub.as("shop").sendCode("news", PHONE).await("DELIVERED");

        assertThat(waiting.counts()).isEqualTo(Map.of("PLANNED", 1_000));
        assertThat(twilio.calls()).hasSize(1);
        hub.admin().post("/admin/v1/pause", "{'class': 'transactional'}");
    }

    @Test
    void aCallWhoseNodeWentSilentIsUnknownAndIsNotRepeated() throws Exception {
        Sent sent = hub.as("shop").sendCode("plain", PHONE).await("PLANNED");
        hub.claimAndGoSilent(LANE, "twilio");
        hubRoutes.startRoute(LANE);

        sent.await("UNKNOWN no_answer");
        assertThat(sent.delivery().at("/attempts/0/provider_code").asString()).isEqualTo("interrupted");
        assertThat(twilio.calls()).isEmpty();
    }

    @Test
    void everyLaneHasARouteUnderItsOwnName() {
        assertThat(hub.bean(CamelContext.class).getRoutes())
                .extracting(Route::getId)
                .contains(
                        "sms.transactional",
                        "sms.normal",
                        "sms.bulk",
                        "email.transactional",
                        "email.normal",
                        "email.bulk",
                        "fanout.bulk",
                        "receipts.bulk",
                        "dispatch")
                .noneMatch(id -> id.matches("route\\d+"));
    }
}

package dev.barid.api.rest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.Api;
import dev.barid.testing.HubTest;
import java.util.List;
import org.apache.camel.CamelContext;
import org.apache.camel.builder.RouteBuilder;
import org.junit.jupiter.api.Test;

/** Camel's routes and Spring's controllers share the public port. */
class IngressRoutesTest extends HubTest {
    private final CamelContext camel = hub.bean(CamelContext.class);

    private int accept() {
        return shop.unchecked("POST", "/v1/notifications", "{}").status();
    }

    @Test
    void aStoppedRouteTakesOnlyItsOwnCallAwayUntilItIsStarted() throws Exception {
        camel.getRouteController().stopRoute("api.accept");
        try {
            assertThat(accept()).isEqualTo(405);
            assertThat(shop.get("/v1/notifications").status()).isEqualTo(200);
        } finally {
            camel.getRouteController().startRoute("api.accept");
        }

        assertThat(accept()).isEqualTo(422);
    }

    @Test
    void aRouteThatIsSuspendedAsAtAShutdownAsksItsCallersToTryAgain() throws Exception {
        camel.getRouteController().suspendRoute("api.accept");
        try {
            assertThat(accept()).isEqualTo(503);
        } finally {
            camel.getRouteController().resumeRoute("api.accept");
        }

        assertThat(accept()).isEqualTo(422);
    }

    @Test
    void anEscapedPathReachesTheSameRouteAsThePlainOne() {
        for (String path : List.of("/webhooks/twilio", "/webhooks/tw%69lio")) {
            assertThat(shop.unchecked("POST", path, "a=b").at("/code")).isEqualTo("bad_signature");
        }
        assertThat(shop.unchecked("POST", "/v1/n%6Ftifications", "{}").status()).isEqualTo(422);
        assertThat(shop.unchecked("POST", "/v1/notifications-x", "{}").status()).isEqualTo(404);
        assertThat(shop.unchecked("POST", "/webhooks/twilio/x", "a=b").status()).isEqualTo(404);
    }

    @Test
    void aWrongMethodIsToldBothTheRoutesAndTheControllers() {
        Api.Answer answer = shop.unchecked("DELETE", "/v1/shipments", "");

        assertThat(answer.headers().firstValue("Allow").orElseThrow().split(", "))
                .containsOnly("GET", "POST");
    }

    @Test
    void aHomesOwnHttpRouteGetsItsBodyAndHidesNoCallOfTheApi() throws Exception {
        RouteBuilder.addRoutes(
                camel,
                routes -> routes.from("platform-http:/?matchOnUriPrefix=true")
                        .routeId("echo")
                        .setBody()
                        .simple("got ${bodyAs(String)}"));
        try {
            assertThat(shop.unchecked("POST", "/echo", "hi", "Content-Type", "odd")
                            .text())
                    .isEqualTo("got hi");
            assertThat(accept()).isEqualTo(422);
        } finally {
            camel.getRouteController().stopRoute("echo");
            camel.removeRoute("echo");
        }
    }
}

package dev.barid.api.rest;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.ShipmentStatus;
import dev.barid.delivery.DeliveryState;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.EnumNames;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.input.Problem;
import dev.barid.shipment.model.RegistrationReason;
import dev.barid.testing.Api;
import dev.barid.testing.Chromium;
import dev.barid.testing.HubTest;
import dev.barid.testing.TestHome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.camel.CamelContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.JsonNode;

/** {@link Api} checks each real reply against the contract. These tests check what the replies in tests may never show. */
class ContractTest extends HubTest {
    private static JsonNode contract() throws IOException {
        Path file = new ClassPathResource("static/openapi.yaml").getFile().toPath();
        return TestHome.in(file.getParent()).files().yaml(file).orElseThrow().node();
    }

    /** Such as {@code GET /v1/users/{id}}. */
    private static List<String> publicCalls() throws IOException {
        return contract()
                .path("paths")
                .propertyStream()
                .filter(path -> !path.getKey().startsWith("/admin/"))
                .flatMap(path -> path.getValue().propertyNames().stream()
                        .filter(key -> !key.equals("parameters"))
                        .map(method -> method.toUpperCase(Locale.ROOT) + " " + path.getKey()))
                .toList();
    }

    private static List<String> listed(String pointer) throws IOException {
        return contract()
                .at("/components/schemas" + pointer + "/enum")
                .valueStream()
                .filter(JsonNode::isString)
                .map(JsonNode::asString)
                .toList();
    }

    @Test
    void theContractListsEveryStateReasonAndCode() throws IOException {
        assertThat(listed("/DeliveryState"))
                .isEqualTo(Stream.of(DeliveryState.values()).map(Enum::name).toList());
        assertThat(listed("/Delivery/properties/status_reason"))
                .isEqualTo(Stream.of(StatusReason.values()).map(EnumNames::of).toList());
        assertThat(listed("/Shipment/properties/registration_reason"))
                .isEqualTo(Stream.of(RegistrationReason.values())
                        .map(EnumNames::of)
                        .toList());
        assertThat(listed("/ShipmentStatus"))
                .isEqualTo(Stream.of(ShipmentStatus.values()).map(Enum::name).toList());
        assertThat(listed("/Problem/properties/code"))
                .isEqualTo(Stream.of(Problem.Code.values()).map(EnumNames::of).toList());
        assertThat(listed("/Alert/properties/name"))
                .isEqualTo(Stream.of(Alert.Kind.values()).map(EnumNames::of).toList());
    }

    @Test
    void theContractListsExactlyTheCallsThatThePublicPortServes() throws IOException {
        var served = hub
                .bean(CamelContext.class)
                .getRegistry()
                .lookupByNameAndType("requestMappingHandlerMapping", RequestMappingHandlerMapping.class)
                .getHandlerMethods()
                .keySet()
                .stream()
                .flatMap(mapping -> mapping.getMethodsCondition().getMethods().stream()
                        .flatMap(method -> mapping.getPatternValues().stream().map(path -> method + " " + path)))
                .filter(call -> !call.endsWith(" /u/{token}") && !call.endsWith(" /t/{token}"));

        assertThat(served).containsExactlyInAnyOrderElementsOf(publicCalls());
    }

    @Test
    void theManagementPortServesNoPublicCall() throws IOException {
        assertThat(publicCalls()).isNotEmpty().allSatisfy(call -> {
            String[] methodAndPath = call.replaceAll("\\{\\w+}", "x").split(" ", 2);
            Api.Answer answer = hub.admin().unchecked(methodAndPath[0], methodAndPath[1], "");

            assertThat(answer.status()).as(call).isEqualTo(404);
        });
    }

    @Test
    @Tag("browser")
    void theExampleCanBeSentFromTheBrowsableContract() {
        Chromium.withPage(page -> {
            var requested = new ArrayList<String>();
            page.onRequest(request -> requested.add(request.url()));
            page.navigate(hub.url() + "/docs");
            page.click("button.authorize");
            page.fill("#auth-bearer-value", "shop-key");
            page.locator("button.modal-btn.authorize").first().click();
            page.locator("button.btn-done").first().click();
            page.getByText("Send a notification").click();
            page.getByText("Try it out").click();
            page.click("button.execute");

            assertThat(page.textContent(".live-responses-table .response .response-col_status"))
                    .isEqualTo("202");
            assertThat(requested).allMatch(url -> url.startsWith(hub.url().toString()) || url.startsWith("data:"));
        });
        eventually(() -> assertThat(twilio.callsTo(PHONE)).hasSize(1));
    }
}

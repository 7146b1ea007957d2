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
import dev.barid.testing.Chromium;
import dev.barid.testing.HubTest;
import dev.barid.testing.TestHome;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.core.io.ClassPathResource;
import tools.jackson.databind.JsonNode;

/** {@link Api} checks each real reply against the contract. This checks what no reply may happen to show. */
class ContractTest extends HubTest {
    private static JsonNode schemas() throws IOException {
        Path file = new ClassPathResource("static/openapi.yaml").getFile().toPath();
        return TestHome.in(file.getParent())
                .files()
                .yaml(file)
                .orElseThrow()
                .node()
                .at("/components/schemas");
    }

    private static List<String> listed(String pointer) throws IOException {
        return schemas()
                .at(pointer + "/enum")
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

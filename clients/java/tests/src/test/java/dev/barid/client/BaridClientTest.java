package dev.barid.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.barid.client.FaultyProxy.Fault;
import dev.barid.client.http.Json;
import dev.barid.client.model.AddShipmentsRequest;
import dev.barid.client.model.Delivery;
import dev.barid.client.model.FieldError;
import dev.barid.client.model.Notification;
import dev.barid.client.model.NotificationRequest;
import dev.barid.client.model.PreferenceChange;
import dev.barid.client.model.PreferenceChanges;
import dev.barid.client.model.Problem;
import dev.barid.client.model.Recipient;
import dev.barid.client.model.Shipment;
import dev.barid.client.model.ShipmentFields;
import dev.barid.client.model.User;
import dev.barid.junit.SharedHub;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.node.ObjectNode;

class BaridClientTest extends SharedHub {
    private final BaridClient barid = hub.client();

    @Test
    void aNotificationIsSentAndRead() {
        UUID id = barid.send(note("+447400100001")).getNotificationId();
        awaitDelivered(id);

        Notification read = barid.notifications().getNotification(id.toString());

        assertThat(hub.awaitMessageTo("+447400100001").text()).isEqualTo("Grüße");
        assertThat(read.getRates().getDelivered().getRate()).isEqualTo(1.0);
        assertThat(read.getRates().getRead().getRate()).isEqualTo("unknown");
        assertThat(
                        barid
                                .notifications()
                                .listTenantDeliveries()
                                .since(OffsetDateTime.parse("2020-01-01T00:00+02:00"))
                                .stream())
                .extracting(Delivery::getNotificationId)
                .contains(id);
    }

    @Test
    void aRequestObjectThatIsUsedTwiceSendsTwiceUnlessItHasAnId() {
        NotificationRequest request = note("+447400100002");

        assertThat(barid.send(request)).isNotEqualTo(barid.send(request));
        assertThat(barid.send(request.requestId("order-7"))).isEqualTo(barid.send(request));
    }

    @Test
    void aProblemIsTypedAndNamesItsFields() {
        var problem = catchThrowableOfType(ProblemException.class, () -> barid.send(note("12")));

        assertThat(problem.code()).isEqualTo(Problem.CodeEnum.INVALID);
        assertThat(problem.errors()).extracting(FieldError::getField).containsExactly("recipients[0].phone");
        assertThat(problem.outcomeUnknown()).isFalse();
    }

    @Test
    void aStreamFetchesPagesAsTheyAreNeededAlsoPastAnEmptyOne() throws IOException {
        String id = barid.send(note(Stream.of(1, 2, 3, 4, 5)
                        .map("+44740010001%d"::formatted)
                        .toArray(String[]::new)))
                .getNotificationId()
                .toString();
        Fault emptied = (exchange, forward) -> {
            var page = (ObjectNode) Json.MAPPER.readTree(forward.get().body());
            page.putArray("data");
            FaultyProxy.reply(exchange, 200, page.toString());
        };

        assertThat(barid.notifications().listDeliveries(id).limit(2).stream())
                .extracting(Delivery::getRow)
                .containsExactly(1, 2, 3, 4, 5);
        try (var proxy = new FaultyProxy(hub.url(), emptied)) {
            BaridClient behind = BaridClient.builder(proxy.url(), hub.apiKey()).build();
            assertThat(behind.notifications().listDeliveries(id).limit(2).stream()
                            .findFirst())
                    .map(Delivery::getRow)
                    .contains(3);
            assertThat(proxy.bodies).hasSize(2);
        }
    }

    @Test
    void aSettingsScreenReadsAndChangesPreferencesWhateverTheUsersIdHolds() {
        String id = "Zoë a+b?c#d%";
        barid.recipients().putUser(id, new User().phone("07400 100020"));
        barid.recipients().patchUser(id, new User().locale("de"));
        var change = new PreferenceChange().notificationType("note").enabled(false);

        barid.recipients()
                .changePreferences(id, new PreferenceChanges().addChangesItem(change))
                .execute();

        assertThat(barid.recipients().getEffectivePreferences(id).execute().getData())
                .filteredOn("title", "Notes")
                .singleElement()
                .matches(type -> !type.getChannels().get("sms").getEnabled());
        assertThat(barid.dryRun(note().recipients(List.of(new Recipient().userId(id))))
                        .getSuppressed())
                .isEqualTo(Map.of("opted_out", 1));
        assertThat(barid.recipients().getUser(id))
                .extracting(User::getUserId, User::getPhone)
                .containsExactly(id, "+447400100020");
        barid.recipients().eraseUser(id);
    }

    @Test
    void aPatchClearsTheFieldsThatItNamesAndKeepsTheRest() {
        var users = barid.recipients();
        users.putUser(
                "kim",
                new User()
                        .phone("07400 100021")
                        .email("kim@example.org")
                        .attributes(Map.of("plan", "gold", "name", "Kim")));

        users.patchUser("kim", new User().locale("de"), "phone", "attributes.plan");

        assertThat(users.getUser("kim"))
                .extracting(User::getPhone, User::getEmail, User::getLocale, User::getAttributes)
                .containsExactly(null, "kim@example.org", "de", Map.of("name", "Kim"));
        assertThat(catchThrowableOfType(ProblemException.class, () -> users.patchUser("kim", new User(), "phnoe"))
                        .errors())
                .extracting(FieldError::getField)
                .containsExactly("phnoe");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> users.patchUser("kim", new User().locale("fr"), "locale"));
    }

    @Test
    void aFileIsUploadedAsAnAudience(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("list.csv"), "phone,text\n07400 100030,Süß\n");

        UUID audience = barid.audiences().createAudience(file).execute().getAudienceId();
        barid.send(new NotificationRequest().notificationType("note").audienceId(audience));

        assertThat(hub.awaitMessageTo("+447400100030").text()).isEqualTo("Süß");
    }

    @Test
    void aShipmentIsAddedAndFound() {
        var shipment = new ShipmentFields().trackingNumber("1ZX00T570300004219").orderId("A&1");

        barid.shipments().addShipments(new AddShipmentsRequest().addShipmentsItem(shipment));

        assertThat(barid.shipments().listShipments().orderId("A&1").stream())
                .extracting(Shipment::getTrackingNumber)
                .containsExactly("1ZX00T570300004219");
    }

    @Test
    void badInputIsRefusedBeforeAnyCallAndTheKeyIsNotShown() {
        assertThatIllegalArgumentException().isThrownBy(() -> barid.recipients().deleteDevice("sam", ".."));
        assertThatIllegalArgumentException().isThrownBy(BaridClient.builder(URI.create("localhost:80"), "key")::build);
        assertThatIllegalArgumentException()
                .isThrownBy(BaridClient.builder(hub.url(), "hidden\nkey")::build)
                .withMessageNotContaining("hidden");
    }

    @Test
    void theContractNamesTheItemsOfEveryPagedCall() {
        assertThat(Stream.of(
                                barid.notifications(),
                                barid.recipients(),
                                barid.inbox(),
                                barid.audiences(),
                                barid.imports(),
                                barid.shipments())
                        .flatMap(api -> Stream.of(api.getClass().getClasses()))
                        .filter(call -> Stream.of(call.getMethods())
                                .anyMatch(method -> method.getName().equals("cursor"))))
                .isNotEmpty()
                .allSatisfy(call -> assertThat(call).as("x-page-of").hasPublicMethods("stream"));
    }
}

package dev.barid.provider.apns;

import static dev.barid.provider.contract.TestAdapters.sendOne;
import static dev.barid.simulator.PushServices.apnsTokenRefusedFor;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.TrafficClass;
import dev.barid.provider.contract.PushContract;
import dev.barid.provider.contract.PushFixtures;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.simulator.PushServices;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.MessageSimulator;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ApnsAdapterTest extends PushContract {
    @Override
    protected MessageSimulator provider() {
        return simulator.apns();
    }

    @Override
    protected String accountFile(int httpPort, int smtpPort) {
        URI url = simulator.push().apnsUrl();
        int port = httpPort == simulator.url().getPort() ? url.getPort() : httpPort;
        return simulator.push().apnsAccountFile().replace(url.toString(), "http://127.0.0.1:" + port);
    }

    @Override
    protected String goodAddress() {
        return PushFixtures.APNS_TOKEN;
    }

    @Test
    void aPushCarriesItsTitleLinkDataExpiryAndDeliveryId() {
        OutboundMessage message = PushFixtures.with(messageTo(goodAddress()), RICH, Duration.ofHours(2));
        long earliest = Instant.now().getEpochSecond() + 7_200;

        sendOne(adapter, message);

        var fields = new HashMap<>(lastCall().fields());
        assertThat(Long.parseLong(fields.remove("apns-expiration")))
                .isBetween(earliest, Instant.now().getEpochSecond() + 7_200);
        String delivery = message.attempt().work().toString();
        assertThat(fields)
                .containsExactlyInAnyOrderEntriesOf(Map.ofEntries(
                        Map.entry("apns-topic", PushServices.APNS_TOPIC),
                        Map.entry("apns-push-type", "alert"),
                        Map.entry("apns-priority", "10"),
                        Map.entry("apns-id", delivery),
                        Map.entry("apns-collapse-id", delivery),
                        Map.entry("aps.alert.title", "Shipped"),
                        Map.entry("aps.alert.body", "On its way"),
                        Map.entry("aps.sound", "default"),
                        Map.entry("aps.mutable-content", "1"),
                        Map.entry("url", "shop://orders/1"),
                        Map.entry("order", "A-1"),
                        Map.entry("delivery_id", "d1")));
    }

    @ParameterizedTest
    @CsvSource({"TRANSACTIONAL, 10", "NORMAL, 10", "BULK, 5"})
    void onlyACampaignWaitsForAGoodMoment(TrafficClass trafficClass, String priority) {
        sendOne(adapter, PushFixtures.of(goodAddress(), trafficClass, null, "com.example.other"));

        assertThat(lastCall().fields())
                .containsEntry("apns-priority", priority)
                .containsEntry("apns-topic", "com.example.other");
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            400, BadDeviceToken,              rejected,         1
            400, DeviceTokenNotForTopic,      rejected,         1
            400, BadCollapseId,               rejected,         1
            400, BadExpirationDate,           rejected,         1
            400, BadMessageId,                rejected,         1
            400, BadPriority,                 rejected,         1
            400, InvalidPushType,             rejected,         1
            400, DuplicateHeaders,            rejected,         1
            400, MissingDeviceToken,          rejected,         1
            400, PayloadEmpty,                rejected,         1
            400, BadTopic,                    sender_incident,  1
            400, MissingTopic,                sender_incident,  1
            400, TopicDisallowed,             sender_incident,  1
            400, IdleTimeout,                 unavailable,      2
            400, SomethingNew,                rejected,         1
            403, ExpiredProviderToken,        unavailable,      2
            403, UnrelatedKeyIdInToken,       unavailable,      2
            403, InvalidProviderToken,        account_incident, 2
            403, MissingProviderToken,        account_incident, 2
            403, BadEnvironmentKeyIdInToken,  account_incident, 2
            403, BadCertificate,              account_incident, 2
            403, BadCertificateEnvironment,   account_incident, 2
            403, Forbidden,                   account_incident, 2
            404, BadPath,                     no_route,         1
            405, MethodNotAllowed,            no_route,         1
            410, Unregistered,                invalid_address,  1
            410, ExpiredToken,                invalid_address,  1
            413, PayloadTooLarge,             rejected,         1
            429, TooManyRequests,             sender_throttled, 1
            429, TooManyProviderTokenUpdates, throttled,        1
            500, InternalServerError,         server_error,     1
            503, ServiceUnavailable,          unavailable,      2
            503, Shutdown,                    unavailable,      2
            """)
    void eachReasonHasItsMeaningAndSomeCostTheConnection(int status, String reason, String meaning, int connections) {
        assertThat(send(apnsTokenRefusedFor(reason))).isEqualTo(meaning + " " + reason);
        assertThat(send(goodAddress())).isEqualTo("accepted");

        assertThat(provider().calls()).extracting(MessageCall::status).containsExactly(status, 200);
        assertThat(provider().connections()).isEqualTo(connections);
    }

    @Test
    void aGatewaysPageIsNoAnswer() {
        provider().setFaults(quiet().withServerError(502));

        assertThat(send(goodAddress())).isEqualTo("no_answer http_502");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Unregistered", "ExpiredToken"})
    void aDeadTokenComesWithTheTimeAtWhichAppleFoundItSo(String reason) {
        var refused = (CallOutcome.Refused) sendOne(adapter, messageTo(apnsTokenRefusedFor(reason)));

        assertThat(refused.deadSince())
                .isEqualTo(Instant.ofEpochMilli(lastCall().at().toEpochMilli()));
    }

    @ParameterizedTest
    @ValueSource(strings = {"ExpiredProviderToken", "UnrelatedKeyIdInToken"})
    void aLoginThatIsRefusedOnANewConnectionTooIsAnIncident(String reason) {
        String token = apnsTokenRefusedFor(reason);

        assertThat(Stream.of(token, token, goodAddress(), token).map(this::send))
                .containsExactly(
                        "unavailable " + reason, "account_incident " + reason, "accepted", "unavailable " + reason);
    }

    @ParameterizedTest
    @CsvSource({"BadDeviceToken, invalid_address", "DeviceTokenNotForTopic, rejected"})
    void rightAfterAnAcceptanceOnlyABadTokenIsSwitchedOff(String reason, String meaning) {
        send(goodAddress());

        assertThat(send(apnsTokenRefusedFor(reason))).isEqualTo(meaning + " " + reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"BadDeviceToken", "DeviceTokenNotForTopic"})
    void aWrongSettingSwitchesNoTokenOff(String reason) {
        List<String> outcomes = IntStream.range(10, 20)
                .mapToObj(device -> send(apnsTokenRefusedFor(reason) + "00" + device))
                .toList();

        assertThat(outcomes).containsOnly("rejected " + reason);
    }

    @ParameterizedTest
    @ValueSource(strings = {"../../other", "abcd?x=1", "fcm:token", "%61%62"})
    void aTokenThatIsNotHexadecimalIsDeadAndNeverReachesAPath(String token) {
        assertThat(send(token)).isEqualTo("invalid_address malformed_token");
        assertThat(provider().calls()).isEmpty();
    }

    @Test
    void aKeyOfAnotherTeamIsAnIncident() {
        adapter = open(accountFile().replace(PushServices.APNS_TEAM_ID, "OTHERTEAM1"), "20s");

        assertThat(send(goodAddress())).isEqualTo("account_incident InvalidProviderToken");
    }
}

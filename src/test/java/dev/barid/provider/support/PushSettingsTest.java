package dev.barid.provider.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.Account;
import dev.barid.catalog.TrafficClass;
import dev.barid.infra.Json;
import dev.barid.provider.contract.PushFixtures;
import dev.barid.provider.spi.message.PushPlatform;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.simulator.PushServices;
import dev.barid.simulator.TestSimulator;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PushSettingsTest {
    private static String apns;
    private static String fcm;
    private static String p8;
    private static String serviceAccount;

    @TempDir
    Path folder;

    @BeforeAll
    static void takeTheSimulatorsFiles() throws IOException {
        try (var simulator = TestSimulator.start(0, 0)) {
            apns = simulator.push().apnsAccountFile();
            fcm = simulator.push().fcmAccountFile();
            p8 = simulator.push().apnsPrivateKey();
            serviceAccount = simulator.push().fcmServiceAccount();
        }
    }

    private static String apnsWithoutKey() {
        return apns.substring(0, apns.indexOf("private_key"));
    }

    @Test
    void anAppsTopicIsChosenAmongTheSenders() {
        Account account =
                PushFixtures.account(folder, apns + "senders: [{apps: [driver], topic: com.example.driver}]\n");

        assertThat(Stream.of("driver", "other")
                        .map(app -> account.senderFor(
                                new RoutingAttributes("shop", TrafficClass.NORMAL, null, PushPlatform.APNS, app))))
                .containsExactly("com.example.driver", PushServices.APNS_TOPIC);
    }

    @Test
    void eachKindServesOnlyItsOwnDevices() {
        var iphone = new RoutingAttributes("shop", TrafficClass.NORMAL, null, PushPlatform.APNS, null);

        assertThat(PushFixtures.account(folder, apns).serves().matches(iphone)).isTrue();
        assertThat(PushFixtures.account(folder, fcm).serves().matches(iphone)).isFalse();
    }

    @Test
    void keysMayBeFiles() throws IOException {
        Path key = Files.writeString(folder.resolve("key.p8"), p8);
        Path json = Files.writeString(folder.resolve("key.json"), serviceAccount);

        assertThat(faultsIn(apnsWithoutKey() + "private_key_file: " + key)).isEmpty();
        assertThat(faultsIn("kind: fcm\nservice_account_file: " + json)).isEmpty();
        assertThat(faultsIn(apns + "private_key_file: " + key))
                .containsExactly("private_key_file: cannot be given together with private_key");
        assertThat(faultsIn("kind: fcm\nservice_account_file: " + key))
                .containsExactly("service_account_file: names a file that must be the JSON of a service account's key");
        assertThat(faultsIn("kind: fcm\nservice_account_file: key.json"))
                .containsExactly("service_account_file: must be the absolute path of a file of at most 1 MiB");
    }

    @Test
    void everyMissingKeyIsNamed() {
        assertThat(faultsIn("kind: apns"))
                .containsExactlyInAnyOrder(
                        "topic: is required",
                        "team_id: is required",
                        "key_id: is required",
                        "private_key: is required, unless private_key_file is given");
        assertThat(faultsIn("kind: fcm"))
                .containsExactly("service_account: is required, unless service_account_file is given");
    }

    @Test
    void aWrongValueIsNamedAndNotQuoted() {
        String rsa = Json.MAPPER.readTree(serviceAccount).path("private_key").asString();

        assertThat(faultsIn(apnsWithoutKey() + "private_key: |\n" + rsa.indent(2)))
                .containsExactly("private_key: must be an elliptic-curve key on P-256");
        assertThat(faultsIn(apns + "environment: sandbox"))
                .containsExactly("base_url: cannot be given together with environment");
        assertThat(faultsIn(apns + "trusted_certificates: hush"))
                .containsExactly("trusted_certificates: must be the text of one or more PEM certificates");
        assertThat(faultsIn(apns.replace(PushServices.APNS_TOPIC, "my app")))
                .containsExactly("topic: must be an app's bundle id, such as com.example.shop");
        assertThat(faultsIn("kind: fcm\nservice_account: '{\"project_info\": {}}'"))
                .containsExactly("service_account: lacks project_id, so it is not a service account's key");
        assertThat(faultsIn(fcm.replace("BEGIN", "hush")))
                .containsExactly(
                        "service_account: has a private_key that must be the text of an unencrypted PEM private key, with its line breaks");
        assertThat(faultsIn(fcm + "project_id: a/../b")).containsExactly("project_id: must be a Firebase project's id");
    }

    private List<String> faultsIn(String file) {
        return PushFixtures.faultsIn(folder, file);
    }
}

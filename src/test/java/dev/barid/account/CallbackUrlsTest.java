package dev.barid.account;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallbackUrlsTest {
    @ParameterizedTest
    @CsvSource({
        "api.twilio.com, localhost:8080, false",
        "api.twilio.com, LOCALHOST., false",
        "api.twilio.com, 127.0.0.1:8080, false",
        "api.twilio.com, [::1], false",
        "api.twilio.com, 0.0.0.0, false",
        "api.twilio.com, 192.168.1.20, false",
        "api.twilio.com, 172.17.0.2, false",
        "api.twilio.com, [fd00::2], false",
        "api.twilio.com, barid, false",
        "api.twilio.com, barid.default.svc.cluster.local, false",
        "api.twilio.com, hub.shop.example, true",
        "api.twilio.com, localhost.shop.example, true",
        "api.twilio.com, 172.32.0.2, true",
        "api.twilio.com, [2001:db8::1], true",
        "127.0.0.1:8090, localhost:8080, true",
        "127.0.0.1:8090, hub.shop.example, true",
        "10.0.0.5, 10.0.0.6, true",
        "gateway, barid, true",
        "10.0.0.5, localhost, false"
    })
    void aProviderCanCallAnAddressThatIsAtLeastAsPublicAsItsOwn(String provider, String hub, boolean canCall) {
        assertThat(CallbackUrls.canCall(URI.create("https://" + provider), URI.create("http://" + hub)))
                .isEqualTo(canCall);
    }
}

package dev.barid.simulator;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.simulator.core.faults.Faults;
import java.net.BindException;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;

class PushControlTest extends SimulatorFixture {
    @Test
    void eachAccountsFileIsHandedOut() {
        assertThat(start(request("apns/account")).join().body())
                .isEqualTo(simulator.push().apnsAccountFile());
        assertThat(start(request("fcm/account")).join().body())
                .isEqualTo(simulator.push().fcmAccountFile());
    }

    @Test
    void eachServiceHasFaultsOfItsOwn() {
        HttpResponse<String> response = start(
                        request("apns/faults").PUT(HttpRequest.BodyPublishers.ofString("{\"rate_limit\": 3}")))
                .join();

        assertThat(response.statusCode()).isEqualTo(200);
        assertThat(simulator.apns().faults()).isEqualTo(Faults.NONE.withRateLimit(3));
        assertThat(json(start(request("fcm/faults")).join()).path("rate_limit").asInt())
                .isZero();
    }

    @Test
    void aTakenApnsPortIsABindException() {
        assertThatThrownBy(() -> TestSimulator.start(
                                0, 0, simulator.push().apnsUrl().getPort(), clock, null)
                        .close())
                .isInstanceOf(BindException.class);
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(simulator.url().resolve("/simulator/" + path));
    }
}

package dev.barid.simulator.twilio;

import static org.assertj.core.api.Assertions.catchThrowableOfType;

import com.twilio.exception.ApiException;
import com.twilio.http.Request;
import com.twilio.http.Response;
import com.twilio.http.TwilioRestClient;
import com.twilio.rest.api.v2010.account.Message;
import com.twilio.rest.api.v2010.account.MessageCreator;
import com.twilio.type.PhoneNumber;
import dev.barid.simulator.SimulatorFixture;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;

/** Twilio's own client, with the host of every request swapped for the simulator's. */
public final class TwilioSdk extends com.twilio.http.HttpClient {
    final TwilioRestClient client;
    private final URI simulatorUrl;

    public TwilioSdk(URI simulatorUrl, String accountSid, String authToken) {
        this.simulatorUrl = simulatorUrl;
        this.client = new TwilioRestClient.Builder(accountSid, authToken)
                .httpClient(this)
                .build();
    }

    public static MessageCreator sms(String to) {
        return sms(to, "hi");
    }

    static MessageCreator sms(String to, String body) {
        return Message.creator(new PhoneNumber(to), new PhoneNumber(SimulatorFixture.FROM), body);
    }

    public Message send(MessageCreator sms) {
        return sms.create(client);
    }

    ApiException refusalOf(MessageCreator sms) {
        return catchThrowableOfType(ApiException.class, () -> send(sms));
    }

    Message fetch(String sid) {
        return Message.fetcher(sid).fetch(client);
    }

    /** As shipped, the SDK repeats a request that got a 5xx. */
    @Override
    public Response reliableRequest(Request request) {
        return makeRequest(request);
    }

    @Override
    public Response makeRequest(Request request) {
        var swapped = HttpRequest.newBuilder(
                        URI.create(simulatorUrl + request.constructURL().getFile()))
                .header("Authorization", request.getAuthString())
                .header("Content-Type", "application/x-www-form-urlencoded")
                .method(request.getMethod().toString(), HttpRequest.BodyPublishers.ofString(request.encodeFormBody()));
        HttpResponse<String> response = SimulatorFixture.start(swapped).join();
        return new Response(response.body(), response.statusCode());
    }
}

package dev.barid.bench.scenario;

import dev.barid.bench.measure.Arrival;
import dev.barid.bench.rig.BenchEnvironment;
import dev.barid.infra.Secret;
import dev.barid.provider.spi.HttpCall;
import dev.barid.simulator.vonage.VonageSimulator;
import java.net.URI;
import java.util.function.IntConsumer;
import org.apache.commons.io.function.Uncheck;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.impl.classic.BasicHttpClientResponseHandler;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.io.entity.StringEntity;
import org.apache.hc.core5.io.CloseMode;

/** The request that the hub makes to Vonage for a row of a campaign, by Apache's HTTP client and nothing else. */
final class BareVonageCall implements IntConsumer, AutoCloseable {
    private static final int CONNECTIONS = 1_000;
    private static final int WARM_UP_CALLS = 50_000;
    private static final String BODY = """
            {"channel":"sms","client_ref":"00000000-0000-0000-0000-000000000000.1","from":"15005550006","message_type":"text",\
            "ttl":86400,"webhook_url":"http://127.0.0.1:8080/webhooks/fast","webhook_version":"v1","to":\
            """;
    private static final String LOGIN = HttpCall.basic(VonageSimulator.API_KEY, new Secret(VonageSimulator.API_SECRET));

    private final CloseableHttpClient client =
            HttpClients.createMinimal(PoolingHttpClientConnectionManagerBuilder.create()
                    .setMaxConnTotal(CONNECTIONS)
                    .setMaxConnPerRoute(CONNECTIONS)
                    .build());
    private final URI url;

    BareVonageCall(URI provider) {
        this.url = provider.resolve("/v1/messages");
    }

    /** A real provider is not cold, and compiling the mock would take the cores from the hub. */
    static void warmUpMock(BenchEnvironment environment) throws InterruptedException {
        try (var call = new BareVonageCall(environment.mock().url())) {
            ReferenceClient.CEILING
                    .loop()
                    .run(WARM_UP_CALLS, call, environment.database().login());
        }
        environment.recorder().clear();
    }

    @Override
    public void accept(int row) {
        var request = new HttpPost(url);
        request.setHeader("Authorization", LOGIN);
        long phone = Arrival.FIRST_AUDIENCE_PHONE + row;
        String body = BODY + "\"" + phone + "\",\"text\":\"Offer 0 for Name" + row + "\"}";
        request.setEntity(new StringEntity(body, ContentType.APPLICATION_JSON));
        Uncheck.run(() -> client.execute(request, new BasicHttpClientResponseHandler()));
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
    }
}

package dev.barid.provider.gateway;

import static dev.barid.provider.contract.TestAdapters.sendOne;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.provider.contract.HttpSmsContract;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.simulator.core.message.MessageCall;
import dev.barid.simulator.core.message.MessageSimulator;
import dev.barid.testing.Manual;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The manual's example is an adapter like any other. */
class RegionalGatewayTest extends HttpSmsContract {
    static String exampleOn(int port) {
        String example = Manual.example("http-gateway.md", "providers/regional.yaml");
        assertThat(example).contains("base_url: http://127.0.0.1:8090\n");
        return example.replace(":8090", ":" + port);
    }

    @Override
    protected MessageSimulator provider() {
        return simulator.regional();
    }

    @Override
    protected String accountFile(int httpPort, int smtpPort) {
        return exampleOn(httpPort);
    }

    @Test
    void theGatewayIsToldTheTimeLeftUpToItsOwnLimit() {
        sendOne(adapter, messageTo(goodAddress()));
        sendOne(open(accountFile() + "longest_validity: 2m\n", "20s"), messageTo(goodAddress()));

        assertThat(provider().calls())
                .extracting(call -> call.fields().get("validity"))
                .containsExactly("300", "120");
    }

    @Test
    void aSecondAttemptGoesUnderTheDeliverysIdAndGetsTheFirstAnswer() {
        OutboundMessage first = messageTo(goodAddress());
        var second = new OutboundMessage(
                new AttemptId(first.attempt().work(), 2),
                first.routing(),
                first.from(),
                first.to(),
                first.content(),
                List.of(),
                Duration.ofMinutes(4),
                null,
                0);

        CallOutcome outcome = sendOne(adapter, first);

        assertThat(adapter.isIdempotent()).isTrue();
        assertThat(sendOne(adapter, second)).isEqualTo(outcome);
        assertThat(provider().calls()).extracting(MessageCall::accepted).containsExactly(true, false);
        assertThat(provider().calls())
                .extracting(call -> call.fields().get("Idempotency-Key"))
                .containsOnly(first.attempt().work().toString());
    }
}

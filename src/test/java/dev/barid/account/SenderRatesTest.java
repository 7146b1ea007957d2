package dev.barid.account;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Rate;
import dev.barid.provider.twilio.TwilioProvider;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SenderRatesTest {
    private final List<Fault> faults = new ArrayList<>();

    private Account twilio(String keys) {
        String file = "{'account_sid': 'AC00000000000000000000000000000000', 'auth_token': 't', %s}".formatted(keys);
        Field root = Field.root(Json.MAPPER.readTree(file.replace('\'', '"')), faults::add);
        return Accounts.readOne("sms", root, new TwilioProvider(), Set.of("shop"));
    }

    @ParameterizedTest
    @CsvSource({
        "+14155550100, 1/s",
        "+447400123456, 1/s",
        "+18885550100, 3/s",
        "Acme, 10/s",
        "12345, 30/s",
        "MG00000000000000000000000000000000, 1/s",
        "+15005550006,"
    })
    void eachKindOfTwilioSenderHasItsDefault(String from, String rate) {
        assertThat(twilio("'from': '" + from + "'").senderRate(from)).isEqualTo(rate == null ? null : Rate.parse(rate));
        assertThat(faults).isEmpty();
    }

    @Test
    void aSendersOwnRateHoldsWhereverItIsNamedAndTheAccountsForTheOthers() {
        Account account = twilio("""
                'from': 'Acme', 'limits': {'sender_rate': '20/s'}, 'senders': [
                    {'classes': ['normal'], 'from': '12345'},
                    {'classes': ['bulk'], 'from': '12345', 'sender_rate': '100/s'}]""");

        assertThat(faults).isEmpty();
        assertThat(account.senderRate("12345")).isEqualTo(Rate.perSecond(100));
        assertThat(account.senderRate("Acme")).isEqualTo(Rate.perSecond(20));
    }

    @Test
    void aBadRateAndTwoRatesForOneSenderAreRefused() {
        twilio("""
                'from': 'Acme', 'limits': {'sender_rate': 'fast'}, 'senders': [
                    {'classes': ['normal'], 'from': '12345', 'sender_rate': '30/s'},
                    {'classes': ['bulk'], 'from': '12345', 'sender_rate': '100/s'}]""");

        assertThat(faults)
                .extracting(Fault::field)
                .containsExactlyInAnyOrder("limits.sender_rate", "senders[1].sender_rate");
    }
}

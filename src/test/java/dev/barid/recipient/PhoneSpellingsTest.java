package dev.barid.recipient;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.testing.HubTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PhoneSpellingsTest extends HubTest {
    private void stopFrom(String phone) {
        assertThat(twilio.receiveText(hub.url().resolve("/webhooks/twilio"), phone, "+15005550007", "STOP"))
                .isEqualTo(200);
    }

    @ParameterizedTest
    @CsvSource({
        "+541144440101, +5491144440101",
        "+5491144440101, +541144440101",
        "+5213344440101, +523344440101",
        "+523344440101, +52 1 33 4444 0101",
        "+553184440101, +5531984440101",
        "+5531984440101, +55 31 8444-0101",
        "+22997440101, +2290197440101",
        "+573214440101, +57 0 321 444 0101",
        "+4407400123456, +447400123456",
        "+447400123456, +44 (0) 7400 123456"
    })
    void aStopFromOneSpellingHoldsForTheOther(String from, String to) {
        stopFrom(from);

        shop.sendCode("news", to).await("SUPPRESSED opted_out");
    }

    @ParameterizedTest
    @CsvSource({"+553134440101, +5531934440101", "+551174440101, +5511974440101"})
    void aBrazilianLineOfEightDigitsIsNotTheMobileWithANineBeforeIt(String from, String to) {
        stopFrom(from);

        shop.sendCode("news", to).await("DELIVERED");
    }

    @ParameterizedTest
    @CsvSource({
        "+52 1 33 4444 0101, +523344440101",
        "+52 044 33 4444 0101, +523344440101",
        "+55 31 8444 0101, +5531984440101",
        "+54 11 4444 0101, +541144440101",
        "+54 011 15 4444 0101, +5491144440101",
        "+34 (0) 612 345 678, +34612345678",
        "+39 06 1234 5678, +390612345678",
        "+225 01 23 45 67 89, +2250123456789"
    })
    void aProfileHoldsTheFormThatCanBeDialled(String typed, String stored) {
        assertThat(shop.put("/v1/users/u1", "{'phone': '" + typed + "'}").at("/phone"))
                .isEqualTo(stored);
    }

    @ParameterizedTest
    @CsvSource({
        "+541144440101, +5491144440101",
        "+5213344440101, +523344440101",
        "+553184440101, +553184440101",
        "+5703214440101, +573214440101"
    })
    void anOptOutThatIsStoredUnderTheHashOfTheOtherSpellingHolds(String stored, String to) {
        hub.jdbc()
                .sql("""
                INSERT INTO consent (id, tenant, subject, answer, voice, channel, source, given_at, recorded_at)
                VALUES (gen_random_uuid(), 'shop', ?, 'no', 'api', 'sms', 'api', '2020-01-01', '2020-01-01')
                """)
                .param(hub.bean(FieldEncryptor.class).fingerprint(stored))
                .update();
        shop.given("PUT", "/v1/users/u1", "{'phone': '" + to + "'}");

        shop.sendCode("news", to).await("SUPPRESSED opted_out");
        assertThat(shop.get("/v1/consents?user_id=u1").json().path("data")).hasSize(1);
        assertThat(shop.get("/v1/users/u1/preferences").json().path("other_opt_outs"))
                .hasSize(1);
    }

    @Test
    void bothSpellingsShareADedupeWindow() {
        shop.sendCode("single", "+541144440101").await("DELIVERED");

        shop.sendCode("single", "+5491144440101").await("SUPPRESSED duplicate");
    }
}

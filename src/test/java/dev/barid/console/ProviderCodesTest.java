package dev.barid.console;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.console.view.ProviderCodes;
import dev.barid.testing.HubTest;
import org.junit.jupiter.api.Test;

class ProviderCodesTest extends HubTest {
    private final ProviderCodes codes = hub.bean(ProviderCodes.class);

    @Test
    void aKnownCodeIsASentenceAndItsNextStepNamesTheAccountsFile() {
        assertThat(codes.describe("twilio", "20003")).isEqualTo("Twilio rejected the credentials (error 20003)");
        assertThat(codes.nextStep("twilio", "20003").orElseThrow()).contains("auth_token", "providers/twilio.yaml");
    }

    @Test
    void theHubExplainsItsOwnCodesAndThoseOfHttp() {
        assertThat(codes.describe("twilio", "no_connection")).isEqualTo("Twilio could not be reached");
        assertThat(codes.describe("twilio", "http_503")).isEqualTo("Twilio is unavailable for now (HTTP 503)");
    }

    @Test
    void anUnknownCodeOrARemovedAccountIsStillASentence() {
        assertThat(codes.describe("twilio", "99999")).isEqualTo("Twilio answered with error 99999");
        assertThat(codes.nextStep("twilio", "99999")).isEmpty();
        assertThat(codes.describe("gone", "20003")).isEqualTo("The account gone answered with error 20003");
    }
}

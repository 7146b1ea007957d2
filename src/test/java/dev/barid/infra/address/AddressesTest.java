package dev.barid.infra.address;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.infra.input.BadValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AddressesTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "07400 123456",
                "+44 (0)7400 123456",
                "0044 7400 123456",
                "447400123456",
                "447400123456.0",
                "+44\u00a07400\u2011123456",
                "\u202a+44 7400 123456\u202c",
                "+44\u200b7400123456",
                "＋４４７４００１２３４５６",
                "07400.123.456"
            })
    void aNumberIsTheSameHoweverItWasTypedOrPasted(String typed) {
        assertThat(PhoneNumbers.normalise(typed, "GB")).isEqualTo("+447400123456");
    }

    @Test
    void aPossibleNumberThatNoListHasIsAcceptedUnderItsCodesMainCountry() {
        assertThat(PhoneNumbers.countryOf(PhoneNumbers.normalise("0044 7700 900123", null)))
                .isEqualTo("GB");
        assertThat(PhoneNumbers.countryOf("+18765550123")).isEqualTo("JM");
    }

    @ParameterizedTest
    @CsvSource({
        "6.01E+10, spreadsheet",
        "+1 800 FLOWERS, not a phone number",
        "07400 123456, country code",
        "+44 74, digits",
        "+999 123456789, country code"
    })
    void aNumberThatCannotBeTrustedIsRefusedWithItsCause(String typed, String cause) {
        assertThatThrownBy(() -> PhoneNumbers.normalise(typed, null))
                .isInstanceOf(BadValue.class)
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '"',
            value = {
                "sam.o'hara+shop@example.org, sam.o'hara+shop@example.org",
                "sam.o’hara@example.org, sam.o'hara@example.org",
                "Sam@A--B.Example.ORG, Sam@a--b.example.org",
                "sam@bücher.example, sam@xn--bcher-kva.example",
                "\u200bsam@example.org\u00a0, sam@example.org"
            })
    void anEmailAddressIsNormalised(String typed, String normalised) {
        assertThat(EmailAddresses.normalise(typed)).isEqualTo(normalised);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sam",
                "sam@localhost",
                "sam@@example.org",
                "sam..x@example.org",
                "Sam <sam@example.org>",
                "a@b.example, c@d.example",
                "sam@example..org",
                "sam@example.org.",
                "sam\n@example.org",
                "sam@straße.example"
            })
    void whatIsNotOneEmailAddressIsRefused(String typed) {
        assertThatThrownBy(() -> EmailAddresses.normalise(typed)).isInstanceOf(BadValue.class);
    }
}

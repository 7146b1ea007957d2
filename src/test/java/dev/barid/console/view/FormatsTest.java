package dev.barid.console.view;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.delivery.StatusReason;
import dev.barid.shipment.model.RegistrationReason;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FormatsTest {
    @Test
    void everyReasonHasASentenceOfItsOwn() {
        assertThat(List.of(
                        Stream.of(StatusReason.values()).map(ReasonTexts::of).toList(),
                        Stream.of(RegistrationReason.values())
                                .map(ReasonTexts::of)
                                .toList()))
                .allSatisfy(sentences -> assertThat(sentences)
                        .doesNotHaveDuplicates()
                        .allMatch(sentence -> sentence.matches("[A-Z][^_]{20,}\\.")));
    }

    @Test
    void anAddressIsMaskedEvenWhereItIsAUsersId() {
        assertThat(Stream.of("+447400123456", "sam@example.org", "s@example.org", "1234567")
                        .map(Masking::address))
                .containsExactly("+44•••456", "s•••@example.org", "•••@example.org", "•••");
        assertThat(Stream.of("sam@example.org", "+447400123456", "12345678", "07400123456", "otp-+447400123456")
                        .map(Masking::userId))
                .containsExactly("s•••@example.org", "+44•••456", "12345678", "074•••456", "otp-+44•••456");
    }

    @Test
    void aShareIsRoundedToNeitherAllNorNone() {
        assertThat(Stream.of(0.0, 0.00001, 0.29, 0.99999, 1.0).map(Formats::percent))
                .containsExactly("0%", "<0.1%", "29%", "99.9%", "100%");
    }
}

package dev.barid.provider.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.provider.spi.Explanation;
import dev.barid.provider.support.email.MailStatusCodes;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailStatusCodesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            550 5.1.1   | says that the mailbox does not exist
            4.2.2       | says that the mailbox is full
            5.1.10      | found no mailbox or mail server for the recipient
            535 5.7.139 | rejected the credentials
            535         | rejected the credentials
            5.9.9       |
            http_401    |
            """)
    void theStatusCodeExplainsAReplyAndElseItsReplyCodeDoes(String code, String text) {
        assertThat(MailStatusCodes.explain(code).map(Explanation::text).orElse(null))
                .isEqualTo(text);
    }
}

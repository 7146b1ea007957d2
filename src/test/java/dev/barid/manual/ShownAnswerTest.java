package dev.barid.manual;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShownAnswerTest {
    private static final String ANSWER = """
            {"id": "02f7", "total": 2, "data": [{"state": "DELIVERED", "row": 1}, {"state": "SUPPRESSED", "row": 2}]}""";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"id": "01a…", "total": 2}                      | true
            {"data": [{"state": "DELIV…"}, {"row": 2}]}     | true
            {"state": "SUPPRESSED", "row": 2}               | true
            {"total": 3}                                    | false
            {"total": "2"}                                  | false
            {"name": "…"}                                   | false
            {"state": "DELIV"}                              | false
            {"state": "SUPPRESSED", "row": 1}               | false
            {"data": [{"state": "DELIVERED"}]}              | false
            {"data": [{"row": 2}, {"row": 1}]}              | false
            """)
    void aPageMayLeaveOutFieldsAndTextButNothingElse(String shown, boolean isIn) {
        assertThat(new ShownAnswer(Json.MAPPER.readTree(shown)).isIn(ANSWER)).isEqualTo(isIn);
    }
}

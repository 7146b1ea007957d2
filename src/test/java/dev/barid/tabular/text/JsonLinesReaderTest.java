package dev.barid.tabular.text;

import static dev.barid.tabular.TestTables.read;
import static dev.barid.tabular.TestTables.refusal;
import static dev.barid.tabular.TestTables.shown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.tabular.model.TableRow;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class JsonLinesReaderTest {
    @Test
    void keysAreHeadingsAndValuesStayWhatTheyAre() {
        assertThat(shown("""
                {"Phone Number": 447400123456, "Total": 10.50, "items": [{"n": 1}], "note": null}

                "u2"
                """))
                .containsExactly("1 {phone:447400123456,total:10.50,items:[{\"n\":1}],note:null}", "3 {user_id:'u2'}");
    }

    @Test
    void paramsAreLiftedButNeverBecomeAColumnOfTheLayout() {
        assertThat(shown("""
                {"params": {"First Name": "Sam", "email": "shop@x.org", "phone": "1", "mobile": "2"}, "phone": "3"}
                """)).containsExactly("1 {firstname:'Sam',mobile:'2',phone:'3'}");
    }

    @Test
    void aBadLineIsAFaultThatDoesNotQuoteIt() {
        String file = """
                {"email": secret@x.org}
                {"user": "u1"} {"user": "secret"}
                ["secret"]
                {"phone": "secret1", "mobile": "secret2"}
                {"user": "u5"}
                """;

        assertThat(shown(file))
                .containsExactly("1 {} !", "2 {} !", "3 {} !", "4 {phone:null} !phone", "5 {user_id:'u5'}");
        assertThat(read(file).stream().map(TableRow::faults).toList().toString())
                .doesNotContain("secret");
    }

    @Test
    void aFileOfStringsIsAListOfTheFirstIdentifyingColumn() {
        assertThat(shown("\"u1\"\n\"u\\u0032\"\n")).containsExactly("1 {user_id:'u1'}", "2 {user_id:'u2'}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"[{\"user\":\"u1\"}]", "[\n{\"user\":\"u1\"}\n]", "{\n  \"user\": \"u1\"\n}", "[\"u1\"]", "[]"})
    void aJsonDocumentIsToldToSendOneObjectALine(String file) {
        assertThat(refusal(file)).contains("UNREADABLE", "one object a line");
    }
}

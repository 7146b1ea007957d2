package dev.barid.tabular.xlsx;

import static dev.barid.tabular.TestTables.shown;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XlsxCellsTest {
    private static String under(String heading, Object value) {
        String line = shown(TestWorkbooks.of(List.of("email", heading), List.of("a@x.org", value)))
                .get(0);
        return line.replace("2 {email:'a@x.org',", "").replace("}", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            447400123456    | General                 | phone:447400123456
            447400123456    | 0.00E+00                | phone:447400123456
            447400123456    | #,##0.00                | phone:447400123456
            447400123456    | id 14                   | phone:447400123456
            2025550123      | [<=9999999]###\\-####;\\(###\\)\\ ###\\-#### | phone:2025550123
            7400123456      | 00000000000             | phone:'07400123456'
            7400123456      | 00000\\ 000000          | phone:'07400 123456'
            7400123456      | "0"0                    | phone:'07400123456'
            7400123456      | \\0#                    | phone:'07400123456'
            612345678       | 0#" "##" "##" "##" "##  | phone:'06 12 34 56 78'
            447400123456    | +0                      | phone:'+447400123456'
            447400123456    | \\+#                    | phone:'+447400123456'
            601123456       | "+420 "0                | phone:'+420 601123456'
            999999999999999 | General                 | phone:999999999999999
            1e15            | 0                       | phone:null !phone
            46095           | d-mmm                   | phone:null !phone
            """)
    void anIdentifyingNumberKeepsAllItsDigits(double value, String format, String expected) {
        assertThat(under("phone", new TestWorkbooks.Formatted(value, format))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            10.5                | 0.00                       | 10.50
            0.2                 | 0%                         | 20%
            1234.5              | "£"#,##0.00                | £1,234.50
            1234.5              | #,##0.00\\ [$€-407]        | 1,234.50 €
            1234.5              | id 44                      | $1,234.50
            1234.5              | _-* #,##0.00\\ "€"_-;\\-* #,##0.00\\ "€"_-;_-* "-"??\\ "€"_-;_-@_- | 1,234.50 €
            -5                  | #,##0.00;[Red]-#,##0.00    | -5.00
            3                   | 0" days"                   | 3 days
            2134                | 00000                      | 02134
            0.30000000000000004 | General                    | 0.3
            123456789012345     | General                    | 123456789012345
            46085               | id 14                      | 2026-03-04
            46085.375           | id 22                      | 2026-03-04 09:00
            46085               | id 31                      | 2026-03-04
            46085               | [$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy | 2026-03-04
            46085               | [$-407]d\\.\\ mmmm\\ yyyy  | 2026-03-04
            46085               | d" de "mmmm                | 2026-03-04
            46085               | [$-809]d\\ mmmm\\ yyyy;@   | 4 March 2026
            46085               | dd/mm/yyyy                 | 04/03/2026
            46085               | dd"/"mm"/"yyyy             | 04/03/2026
            46085               | d"."m" de "yyyy            | 2026-03-04
            0.625               | h:mm AM/PM                 | 3:00 PM
            1.5                 | [h]:mm                     | 36:00
            """)
    void anyOtherNumberIsTheTextThatIsShownUnlessThatDependsOnTheReader(double value, String format, String text) {
        assertThat(under("x", new TestWorkbooks.Formatted(value, format))).isEqualTo("x:'" + text + "'");
    }

    @ParameterizedTest
    @CsvSource({
        "46095, dd/mm/yy, 2026-03-14",
        "46095.375, id 14, 2026-03-14T09:00:00",
        "46095, id 22, 2026-03-14T00:00:00"
    })
    void aDateInAColumnOfTheLayoutIsIso(double value, String format, String iso) {
        assertThat(under("Send at", new TestWorkbooks.Formatted(value, format))).isEqualTo("send_at:'" + iso + "'");
    }

    @Test
    void aWorkbookThatCountsFrom1904GivesTheSameDay() {
        byte[] file = TestWorkbooks.with(workbook -> {
            workbook.getCTWorkbook().getWorkbookPr().setDate1904(true);
            var day = new TestWorkbooks.Formatted(46095 - 1462, "id 14");
            TestWorkbooks.fill(workbook.createSheet(), List.of("user", "send_at", "day"), List.of("u1", day, day));
        });

        assertThat(shown(file)).containsExactly("2 {user_id:'u1',send_at:'2026-03-14',day:'2026-03-14'}");
    }

    @ParameterizedTest
    @CsvSource(
            quoteCharacter = '`',
            value = {"=1+2, x:'3'", "=\"a\"&\"b\", x:'ab'", "=1=1, x:'TRUE'", "=\"\", x:null", "=NA(), x:null !x"})
    void aFormulaIsItsResultAndAnErrorIsAFault(String formula, String expected) {
        assertThat(under("x", formula)).isEqualTo(expected);
    }
}

package dev.barid.tabular.text;

import static dev.barid.tabular.TestTables.read;
import static dev.barid.tabular.TestTables.refusal;
import static dev.barid.tabular.TestTables.shown;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.tabular.model.TableLimits;
import dev.barid.tabular.model.TableRow;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

class CsvReaderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "phone,name\n07400123456,Zoë\n",
                "phone;name\r\n07400123456;Zoë",
                "phone,name\n07400123456,Zoë\0\0\0\0\0\n",
                "phone\tname\r07400123456\tZoë\r",
                "phone|name\n07400123456|Zoë\n\n|\n",
                "sep=;\r\nphone;name\r\n07400123456;Zoë\r\n",
                "\uFEFF\"Phone Number\";\"NAME:\"\n\"07400123456\";\"Zoë\"\n",
                ",,phone,name,\n,,07400123456,Zoë,\n",
                ",phone,name\n0,07400123456,Zoë\n",
                " phone , name\n\u00A007400123456 , \"Zoë\"\u00A0\n",
                "phone,name\n=\"07400123456\",\"=\"\"Zoë\"\"\"\n",
                "phone,name\n07400123456,Zoë\n\uFEFFPHONE,Name\n",
                "phone,name,\n07400123456,Zoë,a remark under no heading\n"
            })
    void aFileReadsTheSameHoweverItWasSaved(String file) {
        assertThat(shown(file)).containsExactly("2 {phone:'07400123456',name:'Zoë'}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void aByteOrderMarkOverrulesTheNamedCharset(String charset) {
        byte[] file = "\uFEFFuser\tname\r\nu1\tZoë\r\n".getBytes(Charset.forName(charset));

        assertThat(read(file, ISO_8859_1).get(0).cells().get("name").stringValue())
                .isEqualTo("Zoë");
    }

    @Test
    void bytesThatAreNotUtf8AreRefusedByRowUnlessTheirCharsetIsNamed() {
        byte[] file = ("user;name\n" + "u1;\"two\nlines\"\n".repeat(3) + "u2;Zoë\n").getBytes(ISO_8859_1);

        assertThat(refusal(file))
                .contains("UNREADABLE", "row 5", "CSV UTF-8", "charset")
                .doesNotContain("Zo");
        assertThat(read(file, ISO_8859_1).get(3).cells().get("name").stringValue())
                .isEqualTo("Zoë");
    }

    @Test
    void blankLinesCountAsRowsAndAQuotedLineBreakDoesNot() {
        assertThat(shown("user,address\r\n\r\nu1,\"1 High St\r\nLeeds, UK\"\r\n,\r\nu2\r\n"))
                .containsExactly("3 {user_id:'u1',address:'1 High St\nLeeds, UK'}", "5 {user_id:'u2',address:null}");
    }

    @Test
    void aHeaderDraggedOverSixteenThousandColumnsIsRead() {
        String padding = ",".repeat(16_000) + "\n";

        assertThat(shown("user,name" + padding + ("u1,Sam" + padding).repeat(120)))
                .hasSize(120)
                .endsWith("121 {user_id:'u1',name:'Sam'}");
    }

    @Test
    void anUnquotedCommaSpoilsOnlyItsRow() {
        assertThat(shown("user,name,\nu1,Smith, Sam,\nu2,Kim,\n"))
                .containsExactly("2 {user_id:'u1',name:'Smith'} !", "3 {user_id:'u2',name:'Kim'}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"5\" nails", "\"Big\" Sam", "Sam \"Big\" Smith", "=\"a\"&\"b\""})
    void aStrayQuoteIsText(String cell) {
        assertThat(shown("user,name\n\"u1\"," + cell + "\nu2,Kim\n"))
                .containsExactly("2 {user_id:'u1',name:'" + cell + "'}", "3 {user_id:'u2',name:'Kim'}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Kim", "\"Kim\"", "Kim 5\""})
    void aQuoteThatIsNotClosedSwallowsNoRowWhateverQuotesFollow(String later) {
        List<String> lines = shown("email,name\na@x.org,\"Sam\nb@x.org,Al\nc@x.org," + later + "\n");

        assertThat(lines).hasSize(3).startsWith("2 {email:null,name:null} !", "3 {email:'b@x.org',name:'Al'}");
        assertThat(lines.get(2)).startsWith("4 {email:'c@x.org',name:'Kim").doesNotContain("!");
    }

    @Test
    void aQuoteThatIsNotClosedIsGivenUpOnInALongFile() {
        List<TableRow> lines =
                read("user,name\nu1,\"Sam\n" + "u2,Kim\n".repeat(3 * TableLimits.ROW_LINES) + "u3,5\"\n");

        assertThat(lines).hasSize(3 * TableLimits.ROW_LINES + 2);
        assertThat(lines)
                .filteredOn(line -> !line.faults().isEmpty())
                .extracting(TableRow::number)
                .containsExactly(2);
    }

    @Test
    void anOverlongCellOrRowAndANulAreFaultsThatStopNothing() {
        String file = "user,name\nu1," + "x".repeat(TableLimits.CELL_CHARS + 1) + "\nu2,"
                + "x".repeat(TableLimits.ROW_CHARS) + "\nu3,a\0b\nu4,Kim\n";

        assertThat(shown(file))
                .containsExactly(
                        "2 {user_id:'u1',name:null} !name",
                        "3 {user_id:null,name:null} !",
                        "4 {user_id:'u3',name:null} !name",
                        "5 {user_id:'u4',name:'Kim'}");
    }

    @Property(tries = 200, seed = "1")
    void whatWasWrittenInAnyDialectIsReadBack(@ForAll("tables") List<List<String>> table, @ForAll Random dialect)
            throws IOException {
        var format = CSVFormat.RFC4180
                .builder()
                .setDelimiter(pick(dialect, ',', ';', '\t', '|'))
                .setRecordSeparator(pick(dialect, "\n", "\r\n", "\r"))
                .setQuoteMode(pick(dialect, QuoteMode.MINIMAL, QuoteMode.ALL))
                .get();
        var text = new StringBuilder("\uFEFF");
        int titles = dialect.nextInt(3);
        try (var printer = new CSVPrinter(text, format)) {
            printer.printRecords(
                    Collections.nCopies(titles, List.of("Reach them by phone; or, failing that, by post")));
            printer.printRecord(pick(dialect, "user_id", "Customer ID"), "A", "b");
            printer.printRecords(table);
        }

        List<TableRow> lines =
                read(text.toString().getBytes(Charset.forName(pick(dialect, "UTF-8", "UTF-16LE"))), null);

        assertThat(lines)
                .map(line ->
                        line.cells().valueStream().map(JsonNode::stringValue).toList())
                .isEqualTo(table);
        assertThat(lines).flatMap(TableRow::faults).isEmpty();
        assertThat(lines.get(table.size() - 1).number()).isEqualTo(titles + 1 + table.size());
    }

    @Provide
    Arbitrary<List<List<String>>> tables() {
        return Arbitraries.of(",", ";", "\t", "|", "\"", "\n", " ", "'", "\\", "=", "ж", "😀", "7")
                .list()
                .ofMaxSize(5)
                .map(parts -> "<" + String.join("", parts) + ">")
                .list()
                .ofSize(3)
                .list()
                .ofMinSize(1)
                .ofMaxSize(6);
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}

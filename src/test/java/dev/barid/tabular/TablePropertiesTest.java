package dev.barid.tabular;

import static dev.barid.testing.Mutations.oneOf;
import static dev.barid.testing.Mutations.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.infra.input.Problem;
import dev.barid.tabular.model.TableProblems;
import dev.barid.tabular.model.TableRow;
import dev.barid.tabular.xlsx.TestWorkbooks;
import dev.barid.testing.Mutations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.statistics.Statistics;
import org.junit.jupiter.api.Test;

class TablePropertiesTest {
    private static final String ROWS = """
            <row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="inlineStr"><is><t>total</t></is></c></row>\
            <row r="2"><c r="A2" t="s"><v>1</v></c><c r="B2" s="0"><v>10.5</v></c></row>\
            <row r="4"><c r="A4"><v>447400123456</v></c><c r="B4" t="b"><f>1=1</f><v>1</v></c></row>""";
    private static final String STRINGS = "<si><t>phone</t></si><si><r><t>0740_x0030_</t></r><r><t>123456</t></r></si>";
    private static final byte[] WORKBOOK = TestWorkbooks.raw(ROWS, STRINGS);

    /** Slight damage must leave a fair share of files with a phone number that is read, and have others refused. */
    private static void assertReadOrRefused(byte[] file) {
        Optional<List<TableRow>> read = unlessRefused(Problem.class, file, bytes -> TestTables.read(bytes, null));

        read.ifPresent(rows -> assertThat(rows).allMatch(row -> row.number() > 0));
        Statistics.collect(read.map(rows -> rows.stream()
                                .anyMatch(row ->
                                        row.cells().path("phone").asString().endsWith("7400123456"))
                        ? "read"
                        : "spoilt")
                .orElse("refused"));
        Statistics.coverage(outcomes -> {
            outcomes.check("read").percentage(share -> share > 15);
            outcomes.check("refused").percentage(share -> share > 5);
        });
    }

    @Property(tries = 300, seed = "1")
    void aDamagedTextFileIsReadOrRefused(@ForAll Random random) {
        String file = Mutations.of(
                random,
                "phone,name\n07400123456,\"Big\" Sam\n07400123457,\"two\nlines, \"\"quoted\"\"\"\n",
                "sep=;\r\nemail;total\r\nsam@example.org;=\"10,50\"\r\n",
                "07400123456\n07400123457\n",
                "{\"phone\": \"07400123456\", \"params\": {\"total\": 10.50}}\n\"u1\"\n");

        assertReadOrRefused(random.nextInt(5) == 0 ? file.getBytes(UTF_16) : file.getBytes(UTF_8));
    }

    @Property(tries = 200, seed = "2")
    void aDamagedWorkbookIsReadOrRefused(@ForAll Random random) {
        assertReadOrRefused(
                switch (random.nextInt(4)) {
                    case 0 -> Arrays.copyOf(WORKBOOK, random.nextInt(4, WORKBOOK.length - 1));
                    case 1 -> TestWorkbooks.raw(ROWS, Mutations.of(random, STRINGS));
                    default -> TestWorkbooks.raw(withADamagedValue(random), STRINGS);
                });
    }

    /** The XML stays well-formed, as a rule, so that the damage reaches the sheet's reader. */
    private static String withADamagedValue(Random random) {
        var values = Pattern.compile("(?<==\")\\w+|(?<=<v>)[^<]+")
                .matcher(ROWS)
                .results()
                .toList();
        var value = values.get(random.nextInt(values.size()));
        return ROWS.substring(0, value.start())
                + Mutations.of(random, value.group(), "NaN", "-1", "1e308")
                + ROWS.substring(value.end());
    }

    @Property(tries = 60, seed = "3")
    void aStrayQuoteInANameCostsNoRow(@ForAll Random random) {
        var file = new StringBuilder("phone,name\n");
        var phones = new ArrayList<String>();
        for (int rows = random.nextInt(2, 8); rows > 0; rows--) {
            phones.add("0740012345" + rows);
            file.append("0740012345" + rows + ",")
                    .append(oneOf(random, "Sam", "\"Big\" Sam", "Sam \"Big\"", "5\" tall", "\"Lee, Sam\""))
                    .append('\n');
        }

        assertThat(TestTables.read(file.toString()))
                .as("%s", file)
                .map(line -> line.cells().path("phone").asString())
                .isEqualTo(phones);
    }

    @Property(tries = 60, seed = "4")
    void jsonLinesKeepEveryValueAsItWasWritten(@ForAll Random random) {
        List<String> names = Stream.generate(() -> "a" + Mutations.awkward(random) + "z")
                .limit(random.nextInt(1, 5))
                .toList();
        String file = names.stream()
                .map(name -> Json.text(Map.of("user_id", "u1", "params", Map.of("name", name))))
                .collect(Collectors.joining(oneOf(random, "\n", "\r\n", "\n\n")));

        assertThat(TestTables.read(file))
                .map(line -> line.cells().path("name").asString())
                .isEqualTo(names);
    }

    @Test
    void aBadCharacterInADtdIsADamagedWorkbook() {
        assertThat(TestTables.refusal(TestWorkbooks.rawParts("<!DOCTYPE worksheet [\0]><worksheet/>", "<sst/>")))
                .endsWith(TableProblems.damagedWorkbook().getMessage());
    }
}

package dev.barid.tabular;

import static dev.barid.testing.Mutations.oneOf;
import static dev.barid.testing.Mutations.unlessRefused;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.Json;
import dev.barid.infra.input.Problem;
import dev.barid.tabular.model.Cell;
import dev.barid.tabular.model.TableProblems;
import dev.barid.tabular.xlsx.TestWorkbooks;
import dev.barid.tabular.xlsx.format.DateCellFormatter;
import dev.barid.tabular.xlsx.format.NumberCellFormatter;
import dev.barid.testing.Mutations;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.junit.jupiter.api.Test;

class TablePropertiesTest {
    private static final String ROWS = """
            <row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="inlineStr"><is><t>total</t></is></c></row>\
            <row r="2"><c r="A2" t="s"><v>1</v></c><c r="B2" s="0"><v>10.5</v></c></row>\
            <row r="4"><c r="A4"><v>447400123456</v></c><c r="B4" t="b"><f>1=1</f><v>1</v></c></row>""";
    private static final String STRINGS = "<si><t>phone</t></si><si><r><t>0740_x0030_</t></r><r><t>123456</t></r></si>";
    private static final byte[] WORKBOOK = TestWorkbooks.raw(ROWS, STRINGS);

    private final DataFormatter formatter = new DataFormatter(Locale.US);

    private static void assertReadOrRefused(byte[] file) {
        unlessRefused(Problem.class, file, bytes -> TestTables.read(bytes, null))
                .ifPresent(lines -> assertThat(lines).allMatch(line -> line.number() > 0));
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

    /** Still well-formed, as a rule, so that it is the sheet's reader that meets the damage. */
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

    @Property(tries = 500, seed = "5")
    void aNumberOfUpToFifteenDigitsIsShownAsItWasTyped(@ForAll Random random) {
        BigDecimal typed =
                BigDecimal.valueOf(random.nextLong(-999_999_999_999_999L, 1_000_000_000_000_000L), random.nextInt(15));

        assertThat(new NumberCellFormatter("General", formatter)
                        .format(0, Double.parseDouble(typed.toString()))
                        .text())
                .isEqualTo(typed.stripTrailingZeros().toPlainString());
    }

    @Property(tries = 300, seed = "6")
    void aStoredDateIsTheSameMomentFromEitherEpoch(@ForAll Random random) {
        boolean from1904 = random.nextBoolean();
        LocalDateTime moment = LocalDateTime.of(1950, 1, 1, 0, 0).plusMinutes(random.nextInt(70_000_000));
        LocalDateTime epoch = from1904 ? LocalDateTime.of(1904, 1, 1, 0, 0) : LocalDateTime.of(1899, 12, 30, 0, 0);

        Cell cell = DateCellFormatter.of(164, "dd/mm/yyyy hh:mm", from1904, formatter)
                .orElseThrow()
                .format(0, Duration.between(epoch, moment).toMinutes() / 1_440.0);

        assertThat(LocalDateTime.parse(cell.isoDate())).isEqualTo(moment);
        assertThat(cell.text())
                .isEqualTo(DateTimeFormatter.ofPattern("dd/MM/uuuu HH:mm", Locale.ROOT)
                        .format(moment));
    }

    @Property(tries = 300, seed = "7")
    void noNumberIsLostToADamagedFormat(@ForAll Random random) {
        String code = Mutations.of(random, "#,##0.00;[Red]-#,##0.00", "+00 000\\-0000", "[$-409]d mmm yy h:mm", "0.0%");
        double value = oneOf(random, 0.0, -1.5, 0.25, 46_095.375, 447_400_123_456.0);

        Cell cell = DateCellFormatter.of(164, code, false, formatter)
                .orElseGet(() -> new NumberCellFormatter(code, formatter))
                .format(0, value);

        assertThat(cell.isEmpty() && cell.isoDate() == null)
                .as("%s as %s", value, code)
                .isFalse();
    }

    @Test
    void aBadCharacterInADtdIsADamagedWorkbook() {
        assertThat(TestTables.refusal(TestWorkbooks.rawParts("<!DOCTYPE worksheet [\0]><worksheet/>", "<sst/>")))
                .endsWith(TableProblems.damagedWorkbook().getMessage());
    }
}

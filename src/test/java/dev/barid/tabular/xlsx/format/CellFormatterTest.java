package dev.barid.tabular.xlsx.format;

import static dev.barid.testing.Mutations.oneOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.tabular.model.Cell;
import dev.barid.testing.Mutations;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Random;
import java.util.TimeZone;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.util.LocaleUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CellFormatterTest {
    private final DataFormatter poi = new DataFormatter(Locale.US);

    private static CellFormatter formatterOf(String code) {
        return CellFormatter.of(164, code, DateSystem.FROM_1900);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            1234.5       | [$USD]\\ #,##0.00                   | USD 1,234.50
            -1234.5      | "Rs."\\ #,##0.00                    | -Rs. 1,234.50
            2.675        | 0.00                                | 2.68
            -0.001       | 0.00                                | 0.00
            0.5          | #.00                                | .50
            5            | #.##                                | 5
            -5           | 0;[Red]0                            | -5
            -5           | 0" CR";0" DR"                       | 5 DR
            0            | 0\\ "€";\\-0\\ "€";"-"??\\ "€";@    | - €
            0            | "Yes";"Yes";"No"                    | No
            1250000      | [>=1000000]0.0,,"M";[>=1000]0,"K";0 | 1.3M
            -1250        | [>=1000000]0.0,,"M";[>=1000]0,"K";0 | -1250
            12345678     | [>=10000000]#\\,##\\,##\\,##0;##,##0 | 1,23,45,678
            42           | "ORD-"00000                         | ORD-00042
            42           | General" pts"                       | 42 pts
            42           | "Note: "@                           | 42
            12345        | ##0.0E+0                            | 12.3E+3
            0.00099996   | 0.00E+00                            | 1.00E-03
            -0.5         | # ?/?                               | -1/2
            2.3          | # ?/4                               | 2 1/4
            1.99         | # ?/?                               | 2
            1.5          | ?/?                                 | 3/2
            0.3750775463 | h:mm:ss                             | 9:00:07
            0.3750775463 | mm:ss.0                             | 00:06.7
            0.01         | h:mm A/P                            | 12:14 A
            1.5          | [h]                                 | 36
            0.0625       | [mm]:ss                             | 90:00
            59           | yyyy-mm-dd                          | 1900-02-28
            46095        | mmmmm                               | M
            46095        | [$-411]ge\\.m\\.d                   | 2026-03-14
            """)
    void aValueIsShownAsItsFormatSays(double value, String code, String shown) {
        assertThat(formatterOf(code).format(0, value).text()).isEqualTo(shown);
    }

    @Property(tries = 2_000, seed = "1")
    void aBuiltInNumberFormatShowsWhatPoiShows(@ForAll Random random) {
        int id = oneOf(random, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 37, 38, 39, 40, 41, 42, 43, 44);
        double value = oneOf(random, 1, -1) * (random.nextInt(100, 1 << random.nextInt(8, 31)) + 0.3) / 100;

        assertThat(CellFormatter.of(id, null, DateSystem.FROM_1900)
                        .format(0, value)
                        .text())
                .as("%s in format %s", value, id)
                .isEqualToIgnoringWhitespace(poi.formatRawCellContents(value, id, BuiltinFormats.getBuiltinFormat(id)));
    }

    @Property(tries = 2_000, seed = "2")
    void aDateFormatShowsWhatPoiShows(@ForAll Random random) {
        int id = oneOf(random, 15, 16, 17, 18, 19, 20, 21, 45, 164, 164, 164, 164);
        String declared = id < 164
                ? null
                : oneOf(random, "dddd, mmmm d, yyyy", "ddd dd\\.mm\\.yy", "YYYY-MM-DD HH:MM:SS", "m/d/yy h:mm AM/PM");
        double value = random.nextInt(61, 80_000) + random.nextInt(86_400) / 86_400.0;

        LocaleUtil.setUserTimeZone(TimeZone.getTimeZone("UTC"));
        String expected =
                poi.formatRawCellContents(value, id, id < 164 ? BuiltinFormats.getBuiltinFormat(id) : declared);
        LocaleUtil.resetUserTimeZone();

        assertThat(CellFormatter.of(id, declared, DateSystem.FROM_1900)
                        .format(0, value)
                        .text())
                .isEqualTo(expected);
    }

    @Test
    void aDateThatIsStoredAsTextIsFormattedUnlessItIsTooEarlyForASerialNumber() {
        var formatter = (DateCellFormatter) formatterOf("dd/mm/yyyy hh:mm");

        assertThat(formatter.format(0, LocalDateTime.of(2026, 3, 14, 9, 5)).text())
                .isEqualTo("14/03/2026 09:05");
        assertThat(formatter.format(0, LocalDateTime.of(1900, 2, 1, 0, 0)).text())
                .isEqualTo("01/02/1900 00:00");
        assertThat(formatter.format(0, LocalDateTime.of(1850, 3, 14, 0, 0)).text())
                .isEqualTo("1850-03-14");
    }

    @Property(tries = 500, seed = "5")
    void aNumberOfUpToFifteenDigitsIsShownAsItWasTyped(@ForAll Random random) {
        BigDecimal typed =
                BigDecimal.valueOf(random.nextLong(-999_999_999_999_999L, 1_000_000_000_000_000L), random.nextInt(15));

        assertThat(formatterOf("General")
                        .format(0, Double.parseDouble(typed.toString()))
                        .text())
                .isEqualTo(typed.stripTrailingZeros().toPlainString());
    }

    @Property(tries = 300, seed = "6")
    void aStoredDateIsTheSameMomentFromEitherEpoch(@ForAll Random random) {
        boolean from1904 = random.nextBoolean();
        LocalDateTime moment = LocalDateTime.of(1950, 1, 1, 0, 0).plusMinutes(random.nextInt(70_000_000));
        LocalDateTime epoch = from1904 ? LocalDateTime.of(1904, 1, 1, 0, 0) : LocalDateTime.of(1899, 12, 30, 0, 0);

        Cell cell = CellFormatter.of(164, "dd/mm/yyyy hh:mm", from1904 ? DateSystem.FROM_1904 : DateSystem.FROM_1900)
                .format(0, Duration.between(epoch, moment).toMinutes() / 1_440.0);

        assertThat(LocalDateTime.parse(cell.isoDate())).isEqualTo(moment);
        assertThat(cell.text())
                .isEqualTo(DateTimeFormatter.ofPattern("dd/MM/uuuu HH:mm", Locale.ROOT)
                        .format(moment));
    }

    @Property(tries = 5_000, seed = "7")
    void noNumberIsLostToADamagedFormat(@ForAll Random random) {
        String code = Mutations.of(
                random,
                "#,##0.00;[Red]-#,##0.00",
                "+00 000\\-0000",
                "[$-409]d mmm yy h:mm",
                "0.0%",
                "# ??/??",
                "##0.0E+0",
                "[>=1000]0,\"K\";0",
                "[h]:mm:ss.0 AM/PM");
        double value = oneOf(random, 0.0, -1.5, 0.25, 46_095.375, 447_400_123_456.0);

        Cell cell = formatterOf(code).format(0, value);

        assertThat(cell.isEmpty() && cell.isoDate() == null)
                .as("%s as %s", value, code)
                .isFalse();
    }
}

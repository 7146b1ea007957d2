package dev.barid.catalog.template;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.infra.input.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DateCellsTest {
    private final List<Fault> faults = new ArrayList<>();

    private Object read(ParamKind kind, Object cell) {
        return new ParamSpecs("t", Map.of("due", new ParamSpec(kind, false, null)))
                .readColumns(new Params(Map.of("due", cell)), faults::add)
                .values()
                .get("due");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DATE     | 14/03/2027                | 2027-03-14
            DATE     | 3/14/27                   | 2027-03-14
            DATE     | 03.04.2027                | 2027-04-03
            DATE     | 14-Mar-27                 | 2027-03-14
            DATE     | Sunday, March 14, 2027    | 2027-03-14
            DATE     | 14/03/1985                | 1985-03-14
            DATE     | 46460                     | 2027-03-14
            DATE     | 2027-03-14 23:30:00 -0800 | 2027-03-14
            DATETIME | 14.03.2027 21:05          | 2027-03-14T21:05:00
            DATETIME | Mar 14, 2027, 9:05\u202fPM | 2027-03-14T21:05:00
            DATETIME | 2027-03-14 23:30:00 -0800 | 2027-03-14T23:30:00-08:00
            DATETIME | 3/14/2027 9:05 UTC        | 2027-03-14T09:05:00Z
            DATETIME | 2027-03-14T09:05:00.12Z   | 2027-03-14T09:05:00.12Z
            """)
    void aDateIsReadAsPeopleSaveItAndReadsBackAsItself(ParamKind kind, String cell, String stored) {
        assertThat(read(kind, cell)).isEqualTo(stored);
        assertThat(read(kind, stored)).isEqualTo(stored);
        assertThat(faults).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            DATE     | 03/04/2027       | its day or its month first
            DATE     | 14/03/85         | does not show its century
            DATE     | 30/02/2027       | is not a date
            DATE     | soon             | is not a date
            DATETIME | 03/04/2027 09:00 | its day or its month first
            DATETIME | 14/03/2027       | a date and time
            DATETIME | 14/03/2027 25:61 | has no time
            """)
    void aDoubtfulDateIsRefusedWithItsCause(ParamKind kind, String cell, String cause) {
        read(kind, cell);

        assertThat(faults).singleElement().asString().startsWith("due").contains(cause);
    }
}

package dev.barid.tabular.xlsx;

import static dev.barid.tabular.TestTables.read;
import static dev.barid.tabular.TestTables.refusal;
import static dev.barid.tabular.TestTables.shown;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.tabular.TableReader;
import dev.barid.tabular.TestTables;
import dev.barid.tabular.model.TableLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.poi.ss.usermodel.SheetVisibility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class XlsxReaderTest {
    private static final String USER_HEADER = "<row><c t='inlineStr'><is><t>user</t></is></c></row>";

    @Test
    void titlesGapsAndRemarksBesideTheTableAreLeftOut() {
        byte[] file = TestWorkbooks.of(
                List.of("Spring sale"),
                List.of(),
                List.of("", "Mobile", "Name"),
                List.of("", 447400123456L, " Sam\u00A0", "a remark"),
                List.of("", "Mobile", "Name"),
                List.of("", "07400 123457"));

        assertThat(shown(file))
                .containsExactly("4 {phone:447400123456,name:'Sam'}", "6 {phone:'07400 123457',name:null}");
    }

    @Test
    void theFirstVisibleSheetWithAHeaderIsRead() {
        byte[] file = TestWorkbooks.with(workbook -> {
            TestWorkbooks.fill(workbook.createSheet("Notes"), List.of("Read me"));
            TestWorkbooks.fill(workbook.createSheet("Old"), List.of("user"), List.of("u0"));
            TestWorkbooks.fill(workbook.createSheet("List"), List.of("user"), List.of("u1"));
            TestWorkbooks.fill(workbook.createSheet("Template"), List.of("user"));
            workbook.setSheetVisibility(1, SheetVisibility.HIDDEN);
        });

        assertThat(shown(file)).containsExactly("2 {user_id:'u1'}");
    }

    @Test
    void twoSheetsWithListsAreRefusedByName() {
        byte[] file = TestWorkbooks.with(workbook -> {
            TestWorkbooks.fill(workbook.createSheet("North"), List.of("user"), List.of("u1"));
            TestWorkbooks.fill(workbook.createSheet("South"), List.of("email"), List.of("a@x.org"));
        });

        assertThat(refusal(file)).contains("INVALID", "North", "South");
    }

    @Test
    void aSheetOfBareAddressesIsAList() {
        assertThat(shown(TestWorkbooks.of(List.of(447400123456L), List.of("a@x.org"))))
                .containsExactly("1 {phone:447400123456}", "2 {email:'a@x.org'}");
    }

    @Test
    void aWorkbookWithNothingToReadSaysWhatIsMissing() {
        assertThat(refusal(TestWorkbooks.of())).contains("is empty");
        assertThat(refusal(TestWorkbooks.of(List.of("Sam", "Kim")))).contains("No header");
    }

    @Test
    void whatOtherProgramsWriteIsRead() {
        byte[] file = TestWorkbooks.raw("""
                <row><c t='inlineStr'><is><t>user</t></is></c><c t='str'><v>name</v></c></row>
                <row><c><v>4.47400123456E+11</v></c><c t='s'><v>0</v></c></row>
                <row r='7'><c t='inlineStr'><is><r><t>u</t></r><r><t><![CDATA[2]]></t></r></is></c><c t='s'><v>1</v></c></row>
                <row><c r='B8'><f>A1</f></c></row>
                """, """
                <si><r><rPr><b/></rPr><t>山田</t></r><r><t> B&amp;B</t></r><rPh sb='0' eb='2'><t>ヤマダ</t></rPh></si>
                <si><t>one_x000D_&#10;two</t></si>
                """);

        assertThat(shown(file))
                .containsExactly(
                        "2 {user_id:447400123456,name:'山田 B&B'}",
                        "7 {user_id:'u2',name:'one\ntwo'}",
                        "8 {user_id:null,name:null} !name");
    }

    @Test
    void columnsBeyondZAreFoundAndNamedByTheirLetters() {
        assertThat(refusal(TestWorkbooks.raw(
                        "<row><c r='Z1' t='s'><v>0</v></c><c t='s'><v>0</v></c></row>", "<si><t>user</t></si>")))
                .contains("column Z ", "column AA ");
        assertThat(refusal(TestWorkbooks.raw(
                        "<row><c r='ZZ1' t='s'><v>0</v></c><c r='XFD1' t='s'><v>0</v></c></row>",
                        "<si><t>user</t></si>")))
                .contains("column ZZ ", "column XFD ");
        assertThat(refusal(TestWorkbooks.raw("<row><c r='XFE1'><v>1</v></c></row>", "")))
                .contains("damaged");
    }

    @Test
    void sharedStringsAreFoundInAnyOrderWhenTheyOutgrowTheCache() {
        List<String> users = IntStream.range(0, 3000)
                .mapToObj(i -> "é" + i + "x".repeat(1000))
                .toList();
        List<Integer> order =
                IntStream.range(0, 3000).mapToObj(i -> i * 1999 % 3000).toList();
        byte[] file = TestWorkbooks.raw(
                USER_HEADER
                        + order.stream()
                                .map(i -> "<row><c t='s'><v>" + i + "</v></c></row>")
                                .collect(Collectors.joining()),
                users.stream().map(user -> "<si><t>" + user + "</t></si>").collect(Collectors.joining()));

        assertThat(read(file, null))
                .map(line -> line.cells().get("user_id").stringValue())
                .isEqualTo(order.stream().map(users::get).toList());
    }

    @Test
    void anOverlongStringIsAFaultOfItsCell() {
        byte[] file = TestWorkbooks.raw(
                USER_HEADER + "<row><c t='s'><v>0</v></c></row>", "<si><t>" + "x".repeat(3_000_000) + "</t></si>");

        assertThat(shown(file)).containsExactly("2 {user_id:null} !user_id");
    }

    @Test
    void anExternalEntityIsNotRead(@TempDir Path folder) throws IOException {
        Path other = Files.writeString(folder.resolve("other"), "u1");
        byte[] file = TestWorkbooks.rawParts(
                "<worksheet><sheetData>" + USER_HEADER + "<row><c t='s'><v>0</v></c></row></sheetData></worksheet>",
                "<!DOCTYPE sst [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><sst><si><t>&e;</t></si></sst>");

        assertThat(refusal(file)).contains("UNREADABLE", "damaged");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void whatIsKeptOnDiskHasNoNameEvenWhileItIsRead(@TempDir Path scratch) throws IOException {
        var file = new ByteArrayInputStream(TestWorkbooks.of(List.of("user"), List.of("u1")));
        var listings = new ArrayList<List<String>>();

        TableReader.read(
                file,
                null,
                TestTables.LAYOUT,
                scratch,
                line -> listings.add(List.of(scratch.toFile().list())));

        assertThat(listings).containsExactly(List.of());
    }

    @Test
    void aDamagedWorkbookIsRefused() {
        byte[] whole = TestWorkbooks.of(List.of("user"), List.of("u1"));

        assertThat(refusal(Arrays.copyOf(whole, whole.length / 2))).contains("damaged");
        assertThat(refusal(TestWorkbooks.raw(USER_HEADER + "<row><c t='s'><v>9</v></c></row>", "")))
                .contains("damaged");
        assertThat(refusal(TestWorkbooks.raw(USER_HEADER + "<row><secret@x.org>", "")))
                .contains("damaged")
                .doesNotContain("secret");
    }

    @Test
    void aWorkbookThatWouldTakeTheHeapOrTheDiskIsRefused() {
        String megabyte = " ".repeat(1 << 20);

        assertThat(refusal(TestWorkbooks.zip(parts(130, megabyte)))).contains("TOO_LARGE", "unpacks");
        assertThat(refusal(TestWorkbooks.zip(parts(TableLimits.XLSX_PARTS + 1, ""))))
                .contains("TOO_LARGE", "parts");
        assertThat(refusal(TestWorkbooks.raw("<row a='" + megabyte.repeat(3) + "'/>", "")))
                .contains("TOO_LARGE", "tag");
    }

    private static Map<String, String> parts(int count, String content) {
        return IntStream.range(0, count).boxed().collect(Collectors.toMap(i -> "part" + i, i -> content));
    }
}

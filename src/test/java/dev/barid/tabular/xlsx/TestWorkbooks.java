package dev.barid.tabular.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.poi.xssf.usermodel.XSSFCell;
import org.apache.poi.xssf.usermodel.XSSFSheet;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

/** Makes xlsx files: with POI, or part by part as other programs write them. */
public final class TestWorkbooks {
    /** A number with its format: a code, or {@code id 14} for a built-in one. */
    record Formatted(double value, String format) {}

    private TestWorkbooks() {}

    public static byte[] of(List<?>... rows) {
        return with(workbook -> fill(workbook.createSheet(), rows));
    }

    static byte[] with(Consumer<XSSFWorkbook> content) {
        try (var workbook = new XSSFWorkbook()) {
            content.accept(workbook);
            var file = new ByteArrayOutputStream();
            workbook.write(file);
            return file.toByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static void fill(XSSFSheet sheet, List<?>... rows) {
        for (int r = 0; r < rows.length; r++) {
            var row = sheet.createRow(r);
            for (int c = 0; c < rows[r].size(); c++) {
                set(row.createCell(c), rows[r].get(c));
            }
        }
    }

    private static void set(XSSFCell cell, Object value) {
        if (value instanceof Formatted number) {
            XSSFWorkbook workbook = cell.getSheet().getWorkbook();
            var style = workbook.createCellStyle();
            style.setDataFormat(
                    number.format().startsWith("id ")
                            ? Integer.parseInt(number.format().substring(3))
                            : workbook.createDataFormat().getFormat(number.format()));
            cell.setCellStyle(style);
            cell.setCellValue(number.value());
        } else if (value instanceof Number number) {
            cell.setCellValue(number.doubleValue());
        } else if (value.toString().startsWith("=")) {
            cell.setCellFormula(value.toString().substring(1));
            cell.getSheet()
                    .getWorkbook()
                    .getCreationHelper()
                    .createFormulaEvaluator()
                    .evaluateFormulaCell(cell);
        } else {
            cell.setCellValue(value.toString());
        }
    }

    public static byte[] raw(String rows, String sharedStrings) {
        return rawParts(
                "<worksheet><sheetData>" + rows + "</sheetData></worksheet>", "<sst>" + sharedStrings + "</sst>");
    }

    public static byte[] rawParts(String sheet, String sharedStrings) {
        return zip(Map.of(
                "_rels/.rels",
                        "<Relationships><Relationship Id='1' Type='x/officeDocument' Target='/xl/book.xml'/></Relationships>",
                "xl/_rels/book.xml.rels", """
                        <Relationships><Relationship Id='a' Type='x/worksheet' Target='../xl/Sheet.xml'/>
                        <Relationship Id='b' Type='x/sharedStrings' Target='/xl/strings.xml'/></Relationships>""",
                "xl/book.xml", "<x:workbook xmlns:x='urn:x' xmlns:r='urn:r'><x:sheet name='S' r:id='a'/></x:workbook>",
                "xl/sheet.xml", sheet,
                "xl/strings.xml", sharedStrings));
    }

    public static byte[] zip(Map<String, String> parts) {
        var file = new ByteArrayOutputStream();
        try (var zip = new ZipOutputStream(file)) {
            for (var part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue().getBytes(UTF_8));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }
}

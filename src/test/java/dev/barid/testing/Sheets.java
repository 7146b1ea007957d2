package dev.barid.testing;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.poi.xssf.usermodel.XSSFWorkbook;

public final class Sheets {
    private Sheets() {}

    /** Ada and Cy are filtered out, and Ben is shown. */
    public static byte[] withHiddenRows() {
        List<String> rows = List.of(
                "user_id,phone,first name", "u1,07400100001,Ada", "u2,07400100002,Ben", "u3,07400100003,Cy", "");
        var file = new ByteArrayOutputStream();
        try (var workbook = new XSSFWorkbook()) {
            var sheet = workbook.createSheet();
            for (String text : rows) {
                var row = sheet.createRow(sheet.getLastRowNum() + 1);
                row.setZeroHeight(!text.matches("user_id.*|.*Ben"));
                Stream.of(text.split(",", -1))
                        .forEach(cell ->
                                row.createCell(row.getPhysicalNumberOfCells()).setCellValue(cell));
            }
            workbook.write(file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return file.toByteArray();
    }
}

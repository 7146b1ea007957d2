package dev.barid.tabular;

import static dev.barid.tabular.TestTables.read;
import static dev.barid.tabular.TestTables.refusal;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.tabular.xlsx.TestWorkbooks;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.SequenceInputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.commons.csv.CSVException;
import org.apache.commons.io.input.BrokenInputStream;
import org.apache.poi.hssf.usermodel.HSSFWorkbook;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableReaderTest {
    @ParameterizedTest
    @ValueSource(strings = {"", "\uFEFF", "\r\n \n", ";;\n;;\n"})
    void anEmptyFileIsRefused(String file) {
        assertThat(refusal(file)).startsWith("INVALID The file is empty");
    }

    @Test
    void aFileOfAnotherKindIsToldWhatItIs() throws IOException {
        var xls = new ByteArrayOutputStream();
        try (var workbook = new HSSFWorkbook()) {
            workbook.write(xls);
        }

        assertThat(refusal(xls.toByteArray())).contains("UNREADABLE", "old .xls", "password", "CSV UTF-8");
        assertThat(refusal(TestWorkbooks.zip(Map.of("mimetype", "application/vnd.oasis"))))
                .contains(".ods");
        assertThat(refusal(TestWorkbooks.zip(Map.of("list.csv", "user\nu1")))).contains("zip archive");
        assertThat(refusal("%PDF-1.7\nphone\n")).contains("PDF");
        assertThat(refusal("{\\rtf1 phone}")).contains("RTF");
        assertThat(refusal("<?xml version='1.0'?><Workbook/>")).contains("XML");
        assertThat(refusal("<html><table><tr><td>phone")).contains("HTML");
        assertThat(refusal(new byte[] {0x1F, (byte) 0x8B, 8, 0, 0, 0, 0, 0})).contains("not text");
        assertThat(refusal("phone\n0740".getBytes(StandardCharsets.UTF_16LE))).contains("UTF-16");
    }

    private static List<byte[]> oneOfEachFormat() {
        return List.of(
                "user,a\n".concat("u1,\"x\ny\"\n".repeat(20_000)).getBytes(UTF_8),
                "{\"user\":\"u1\"}\n".getBytes(UTF_8),
                TestWorkbooks.of(List.of("user"), List.of("u1")));
    }

    @Test
    void whatTheConsumerThrowsComesOutUnchanged() {
        var thrown = new UncheckedIOException(new CSVException("the consumer's own"));

        assertThat(oneOfEachFormat())
                .allSatisfy(file -> assertThatThrownBy(() -> read(new ByteArrayInputStream(file), null, line -> {
                            throw thrown;
                        }))
                        .isSameAs(thrown));
    }

    @Test
    void aStreamThatBreaksIsNoFaultOfTheFile() {
        var broken = new IOException("reset");

        for (byte[] file : oneOfEachFormat()) {
            var in = new SequenceInputStream(
                    new ByteArrayInputStream(file, 0, file.length - 3), new BrokenInputStream(broken));

            assertThatThrownBy(() -> read(in, null, line -> {})).isSameAs(broken);
        }
    }
}

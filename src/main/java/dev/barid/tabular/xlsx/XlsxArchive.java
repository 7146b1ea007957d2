package dev.barid.tabular.xlsx;

import dev.barid.tabular.model.TableLimits;
import dev.barid.tabular.model.TableProblems;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.BoundedInputStream;

/** A workbook's zip archive, held to the limits on its size and on what it unpacks to. */
final class XlsxArchive implements Closeable {
    private static final int DIRECTORY_ENTRY_SIGNATURE = 0x504b0102;

    /** A small workbook with much formatting and little data may inflate as it likes. */
    private static final long FREE_INFLATION_BYTES = 100 * TableLimits.MEGABYTE;

    private final ZipFile zip;
    private final Map<String, ZipArchiveEntry> parts = new HashMap<>();

    private XlsxArchive(ZipFile zip, long size) {
        this.zip = zip;
        long allowed =
                Math.min(TableLimits.XLSX_UNPACKED_BYTES, FREE_INFLATION_BYTES + TableLimits.XLSX_INFLATION * size);
        long left = allowed;
        for (ZipArchiveEntry entry : Collections.list(zip.getEntries())) {
            left -= Math.max(0, entry.getSize());
            if (left < 0) {
                throw TableProblems.workbookTooLarge("unpacks to more than " + allowed / TableLimits.MEGABYTE + " MB");
            }
            parts.put(keyOf(entry.getName()), entry);
        }
    }

    /** Copies the archive to a file first: its directory comes last, so it cannot be read from a stream. */
    static XlsxArchive spool(InputStream in, FileChannel file) throws IOException {
        copy(in, file);
        try {
            return new XlsxArchive(
                    ZipFile.builder().setSeekableByteChannel(file).get(), file.size());
        } catch (IOException | IllegalArgumentException e) {
            throw TableProblems.damagedWorkbook();
        }
    }

    /** Counts the parts while it copies, since opening the archive lists them all in memory. */
    private static void copy(InputStream in, FileChannel file) throws IOException {
        OutputStream out = Channels.newOutputStream(file);
        byte[] buffer = new byte[1 << 16];
        int lastFourBytes = 0;
        int parts = 0;
        for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
            for (int i = 0; i < count; i++) {
                lastFourBytes = (lastFourBytes << 8) | (buffer[i] & 0xFF);
                parts += lastFourBytes == DIRECTORY_ENTRY_SIGNATURE ? 1 : 0;
            }
            if (parts > TableLimits.XLSX_PARTS) {
                throw TableProblems.workbookTooLarge("has more than " + TableLimits.XLSX_PARTS + " parts");
            }
            if (file.position() + count > TableLimits.XLSX_BYTES) {
                throw TableProblems.workbookTooLarge(
                        "is larger than " + TableLimits.XLSX_BYTES / TableLimits.MEGABYTE + " MB");
            }
            out.write(buffer, 0, count);
        }
    }

    private static String keyOf(String name) {
        return name.replace('\\', '/').toLowerCase(Locale.ROOT);
    }

    boolean has(String part) {
        return parts.containsKey(keyOf(part));
    }

    /** Cuts a part off at its declared size, which is the size that was checked against the limit. */
    XmlCursor open(String part) {
        ZipArchiveEntry entry = parts.get(keyOf(part));
        if (entry == null) {
            throw TableProblems.damagedWorkbook();
        }
        try {
            return new XmlCursor(BoundedInputStream.builder()
                    .setInputStream(zip.getInputStream(entry))
                    .setMaxCount(Math.max(0, entry.getSize()))
                    .get());
        } catch (IOException e) {
            throw TableProblems.damagedWorkbook();
        }
    }

    @Override
    public void close() throws IOException {
        zip.close();
    }
}

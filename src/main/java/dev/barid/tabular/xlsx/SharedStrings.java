package dev.barid.tabular.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.tabular.model.TableProblems;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;

/** The strings that a workbook's cells refer to by number. They are kept on disk, as there may be millions. */
final class SharedStrings {
    private final PageCache texts;
    private final PageCache offsets;
    private int count;

    SharedStrings(Workbook workbook, FileChannel textFile, FileChannel offsetFile) throws IOException {
        var textsOut = new BufferedOutputStream(Channels.newOutputStream(textFile));
        var offsetsOut = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(offsetFile)));
        long offset = 0;
        offsetsOut.writeLong(offset);
        try (XmlCursor xml = workbook.openOrEmpty("sharedStrings")) {
            while (xml.nextElement()) {
                if (xml.is("si")) {
                    byte[] text = RichText.read(xml).getBytes(UTF_8);
                    textsOut.write(text);
                    offset += text.length;
                    offsetsOut.writeLong(offset);
                    count++;
                }
            }
        }
        textsOut.flush();
        offsetsOut.flush();
        this.texts = new PageCache(textFile);
        this.offsets = new PageCache(offsetFile);
    }

    String get(int index) throws IOException {
        if (index >= count) {
            throw TableProblems.damagedWorkbook();
        }
        ByteBuffer bounds = ByteBuffer.wrap(offsets.read((long) index * Long.BYTES, 2 * Long.BYTES));
        long start = bounds.getLong();
        return new String(texts.read(start, (int) (bounds.getLong() - start)), UTF_8);
    }
}

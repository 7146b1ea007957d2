package dev.barid.tabular.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.tabular.model.TableLimits;
import dev.barid.tabular.model.TableProblems;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.jspecify.annotations.Nullable;

/** Reads a text by lines, which can be put back. An overlong line is cut just over the limit, so callers notice. */
final class TextLines {
    /**
     * A noncharacter stands in for bytes that cannot be decoded until their row is known. A decoder that throws
     * instead does so a whole buffer early.
     */
    private static final char UNDECODABLE = 0xFFFF;

    private static final int PEEKED_LINES = 10_000;

    private final Reader reader;
    private final Charset charset;
    private final Deque<String> ahead = new ArrayDeque<>();
    private final char[] buffer = new char[8192];
    private final StringBuilder line = new StringBuilder();
    private int position;
    private int end;
    private boolean afterCarriageReturn;

    private TextLines(Reader reader, Charset charset) {
        this.reader = reader;
        this.charset = charset;
    }

    static TextLines decode(InputStream in, @Nullable Charset named) throws IOException {
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(in)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get();
        Charset charset =
                bytes.hasBOM() ? Charset.forName(bytes.getBOMCharsetName()) : Objects.requireNonNullElse(named, UTF_8);
        var decoder = charset.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE));
        return new TextLines(new InputStreamReader(bytes, decoder), charset);
    }

    /** Lines for trying out a separator. They never refuse the file, as their row numbers may be wrong. */
    static TextLines preview(List<String> top) {
        var lines = new TextLines(Reader.nullReader(), UTF_8);
        lines.putBack(top.stream().map(text -> text.replace(UNDECODABLE, '?')).toList());
        return lines;
    }

    void requireDecoded(String text, int row) {
        if (text.indexOf(UNDECODABLE) >= 0) {
            throw TableProblems.undecodable(row, charset);
        }
    }

    /** Returns the first lines without consuming them. */
    List<String> peek() throws IOException {
        var top = new ArrayList<String>();
        int chars = 0;
        while (top.size() < PEEKED_LINES && chars < TableLimits.HEADER_SEARCH_CHARS) {
            String text = next();
            if (text == null) {
                break;
            }
            top.add(text);
            chars += text.length();
        }
        putBack(top);
        return top;
    }

    void putBack(List<String> lines) {
        for (int i = lines.size() - 1; i >= 0; i--) {
            ahead.push(lines.get(i));
        }
    }

    /** Returns null after the last line. Unlike {@code BufferedReader}, this bounds a line's length. */
    @Nullable
    String next() throws IOException {
        if (!ahead.isEmpty()) {
            return ahead.pop();
        }
        line.setLength(0);
        while (position < end || fill()) {
            char c = buffer[position++];
            boolean endsLine = c == '\r' || (c == '\n' && !afterCarriageReturn);
            afterCarriageReturn = c == '\r';
            if (endsLine) {
                return line.toString();
            }
            if (c != '\n' && line.length() <= TableLimits.ROW_CHARS) {
                line.append(c);
            }
        }
        return line.isEmpty() ? null : line.toString();
    }

    private boolean fill() throws IOException {
        position = 0;
        end = reader.read(buffer);
        return end > 0;
    }
}

package dev.barid.tabular.text;

import dev.barid.tabular.model.TableLimits;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;

/** Gives the CSV parser one line at a time, so that a row is bounded and the lines it took can be given back. */
final class CsvLineFeed extends Reader {
    private final TextLines lines;
    private final List<String> taken = new ArrayList<>();
    private String current = "";
    private int position;
    private int chars;

    CsvLineFeed(TextLines lines) {
        this.lines = lines;
    }

    void startRow(String line) {
        taken.clear();
        chars = 0;
        take(line);
    }

    /** The lines of the current row. */
    List<String> taken() {
        return taken;
    }

    void keepOnlyFirstLine() {
        List<String> later = taken.subList(1, taken.size());
        lines.putBack(later);
        later.clear();
    }

    private void take(String line) {
        taken.add(line);
        current = line + '\n';
        position = 0;
        chars += line.length();
    }

    /** The parser reads past a line's end only inside quotes. At a row's limits, it is told that the file ends. */
    @Override
    public int read(char[] into, int offset, int length) throws IOException {
        if (position == current.length()) {
            String line = taken.size() < TableLimits.ROW_LINES ? lines.next() : null;
            if (line == null) {
                return -1;
            }
            take(line);
        }
        if (chars > TableLimits.ROW_CHARS) {
            return -1;
        }
        int count = Math.min(length, current.length() - position);
        current.getChars(position, position + count, into, offset);
        position += count;
        return count;
    }

    @Override
    public void close() {
        taken.clear();
    }
}

package dev.barid.imports;

import dev.barid.platform.table.Layout;
import dev.barid.platform.table.Line;
import dev.barid.platform.table.Tables;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A file to import. An upload can be read only once. */
public record Source(Opener opener, @Nullable Charset charset, Path scratch, HiddenRows hiddenRows) {
    private static final int SET_SIZE = 500;
    private static final int SET_CHARACTERS = 1_000_000;

    public interface Opener {
        InputStream open() throws IOException;
    }

    public Source(Opener opener, @Nullable Charset charset, Path scratch) {
        this(opener, charset, scratch, new HiddenRows(null));
    }

    public Source with(HiddenRows chosen) {
        return new Source(opener, charset, scratch, chosen);
    }

    void forEachSet(Layout layout, Consumer<List<Line>> reader) throws IOException {
        var set = new ArrayList<Line>();
        var characters = new AtomicLong();
        hiddenRows.beginPass();
        try (InputStream in = opener.open()) {
            Tables.read(in, charset, layout, scratch, line -> {
                if (!hiddenRows.admits(line)) {
                    return;
                }
                Headings.takePhoneFromSms(line);
                set.add(line);
                line.cells()
                        .forEach(cell ->
                                characters.addAndGet((cell.isString() ? cell.asString() : cell.toString()).length()));
                if (set.size() == SET_SIZE || characters.get() > SET_CHARACTERS) {
                    characters.set(0);
                    reader.accept(List.copyOf(set));
                    set.clear();
                }
            });
        }
        hiddenRows.endPass();
        if (!set.isEmpty()) {
            reader.accept(set);
        }
    }
}

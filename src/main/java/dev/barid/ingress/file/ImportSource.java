package dev.barid.ingress.file;

import dev.barid.tabular.TableReader;
import dev.barid.tabular.model.TableLayout;
import dev.barid.tabular.model.TableRow;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A file to import. An upload can be read only once; see {@link SpooledUpload}. */
public record ImportSource(Opener opener, @Nullable Charset charset, Path scratch, HiddenRows hiddenRows) {
    private static final int BATCH_SIZE = 500;
    private static final int BATCH_CHARACTERS = 1_000_000;

    public interface Opener {
        InputStream open() throws IOException;
    }

    public ImportSource(Opener opener, @Nullable Charset charset, Path scratch) {
        this(opener, charset, scratch, new HiddenRows(null));
    }

    public ImportSource withHiddenRows(HiddenRows chosen) {
        return new ImportSource(opener, charset, scratch, chosen);
    }

    public void forEachRow(TableLayout layout, Consumer<TableRow> reader) throws IOException {
        forEachBatch(layout, batch -> batch.forEach(reader));
    }

    public void forEachBatch(TableLayout layout, Consumer<List<TableRow>> reader) throws IOException {
        var batch = new ArrayList<TableRow>();
        var characters = new AtomicLong();
        hiddenRows.beginPass();
        try (InputStream in = opener.open()) {
            TableReader.read(in, charset, layout, scratch, row -> {
                if (!hiddenRows.shouldRead(row)) {
                    return;
                }
                RecipientColumns.takePhoneFromSms(row);
                batch.add(row);
                for (JsonNode cell : row.cells()) {
                    characters.addAndGet((cell.isString() ? cell.asString() : cell.toString()).length());
                }
                if (batch.size() == BATCH_SIZE || characters.get() > BATCH_CHARACTERS) {
                    characters.set(0);
                    reader.accept(List.copyOf(batch));
                    batch.clear();
                }
            });
        }
        hiddenRows.endPass();
        if (!batch.isEmpty()) {
            reader.accept(batch);
        }
    }
}

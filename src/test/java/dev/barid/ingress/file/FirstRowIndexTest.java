package dev.barid.ingress.file;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FirstRowIndexTest {
    @Test
    void itKeepsEveryFirstRowAsItGrowsOutOfTheHeapAndLeavesNoFile(@TempDir Path scratch) {
        var rows = new FirstRowIndex(scratch);

        IntStream.rangeClosed(1, 500_000).forEach(row -> rows.add("text " + row % 400_000, row));

        assertThat(IntStream.rangeClosed(1, 400_000).filter(row -> rows.rowOf("text " + row % 400_000) != row))
                .isEmpty();
        assertThat(rows.rowOf("text 400000")).isEqualTo(FirstRowIndex.NONE);
        assertThat(scratch).isEmptyDirectory();
    }
}

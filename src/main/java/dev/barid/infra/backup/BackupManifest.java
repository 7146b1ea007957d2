package dev.barid.infra.backup;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Lists what a backup holds. It has no table definitions: the migrations up to its schema version create those.
 *
 * @param keyName the name of the encryption key, which is not in the backup
 * @param sequences the last value of each sequence that has been used
 */
public record BackupManifest(
        @JsonProperty("format") int format,
        @JsonProperty("taken_at") Instant takenAt,
        @JsonProperty("schema") String schema,
        @JsonProperty("key_name") String keyName,
        @JsonProperty("tables") List<Table> tables,
        @JsonProperty("sequences") Map<String, Long> sequences) {
    static final int FORMAT = 1;
    static final String ENTRY = "manifest.json";

    /** A table that holds rows itself: a partition is listed, and its parent is not. */
    public record Table(
            @JsonProperty("name") String name,
            @JsonProperty("columns") List<String> columns,
            @JsonProperty("partition") @Nullable Partition partition,
            @JsonProperty("rows") long rows) {
        String entry() {
            return "tables/" + name + ".tsv";
        }

        Table withRows(long count) {
            return new Table(name, columns, partition, count);
        }
    }

    /** The values are SQL, such as {@code FOR VALUES FROM ('a') TO ('b')} and {@code fillfactor=50}. */
    public record Partition(
            @JsonProperty("parent") String parent,
            @JsonProperty("bounds") String bounds,
            @JsonProperty("options") List<String> options) {}

    public long rows() {
        return tables.stream().mapToLong(Table::rows).sum();
    }
}

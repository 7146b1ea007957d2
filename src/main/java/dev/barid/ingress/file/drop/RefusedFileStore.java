package dev.barid.ingress.file.drop;

import dev.barid.infra.EnumNames;
import dev.barid.infra.Ids;
import dev.barid.infra.crypto.FieldEncryptor;
import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.ingress.file.drop.DroppedFile.Kind;
import dev.barid.recipient.erasure.ErasureBatch;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Keeps encrypted copies of refused files, as the hub deletes the files and their senders may have no other. */
@Component
public class RefusedFileStore {
    private static final int PART_BYTES = 1 << 20;

    private final JdbcClient jdbc;
    private final FieldEncryptor encryptor;

    RefusedFileStore(JdbcClient jdbc, FieldEncryptor encryptor) {
        this.jdbc = jdbc;
        this.encryptor = encryptor;
    }

    /** Keeps nothing if the tenant has erased anyone since the file was read, as that person may be in it. */
    Optional<UUID> save(String tenant, Kind kind, Path file, Instant readAt) throws IOException {
        UUID id = Ids.at(readAt);
        try (InputStream in = Files.newInputStream(file, LinkOption.NOFOLLOW_LINKS)) {
            byte[] bytes;
            int part = 0;
            do {
                bytes = in.readNBytes(PART_BYTES);
                byte[] content = encryptor.encrypt(id, bytes).bytes();
                jdbc.sql("INSERT INTO refused_file (id, part, tenant, kind, content) VALUES (?, ?, ?, ?, ?)")
                        .params(id, part++, tenant, EnumNames.of(kind), content)
                        .update();
            } while (bytes.length == PART_BYTES);
        }
        int erased = jdbc.sql(
                        "DELETE FROM refused_file WHERE id = ? AND EXISTS (SELECT FROM erasure WHERE tenant = ? AND id >= ?)")
                .params(id, tenant, Ids.lowerBound(readAt))
                .update();
        return Optional.of(id).filter(any -> erased == 0);
    }

    public Optional<Kind> kindOf(String tenant, UUID id) {
        return jdbc.sql("SELECT kind FROM refused_file WHERE id = ? AND part = 0 AND tenant = ?")
                .params(id, tenant)
                .query(Row.mapper(row -> row.enumValue("kind", Kind.class)))
                .optional();
    }

    /** The last part is the first that is not full. */
    public void copyTo(UUID id, OutputStream out) throws IOException {
        byte[] bytes;
        int part = 0;
        do {
            bytes = jdbc.sql("SELECT content FROM refused_file WHERE id = ? AND part = ?")
                    .params(id, part++)
                    .query(Row.mapper(row -> encryptor.decrypt(id, row.encrypted("content"), byte[].class)))
                    .optional()
                    .orElseThrow(() -> new IOException("The file was removed while it was downloaded"));
            out.write(bytes);
        } while (bytes.length == PART_BYTES);
    }

    public void delete(List<UUID> ids) {
        jdbc.sql("DELETE FROM refused_file WHERE id = ANY(:ids)")
                .param("ids", SqlArrays.ids(ids))
                .update();
    }

    /** Deletes all the tenant's earlier copies, as a file that could not be read cannot be searched for a person. */
    public void erase(ErasureBatch erased) {
        jdbc.sql("DELETE FROM refused_file WHERE tenant = ? AND id < ?")
                .params(erased.tenant(), erased.before())
                .update();
    }
}

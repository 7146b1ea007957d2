package dev.barid.app.settings;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import dev.barid.infra.Disk;
import dev.barid.infra.Home;
import dev.barid.infra.StartupException;
import dev.barid.infra.crypto.EncryptionKey;
import dev.barid.infra.crypto.KeySource;
import dev.barid.infra.embedded.EmbeddedPostgres;
import dev.barid.infra.input.BadValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** The encryption keys in {@code secrets/}. The files are read at each use, so a running hub follows a rotation. */
public record GeneratedKeySource(Home home) implements KeySource {
    public static final String FILE_NAME = "encryption-key";
    private static final String RETIRED = ".retired";

    /** Creates no key for an existing database, as a new key could not decrypt it. */
    public void createIfAbsent() {
        if (!EmbeddedPostgres.existsIn(home)) {
            home.secret(FILE_NAME, EncryptionKey::randomBase64);
        }
    }

    @Override
    public String location() {
        return home.nameOf(file());
    }

    @Override
    public EncryptionKey current() {
        return read(file());
    }

    @Override
    public List<EncryptionKey> earlier() {
        try (Stream<Path> secrets = Files.list(folder())) {
            return secrets.filter(file -> file.toString().endsWith(RETIRED))
                    .map(this::read)
                    .toList();
        } catch (IOException e) {
            throw new StartupException("Cannot read the keys: " + Disk.describe(e));
        }
    }

    /** The old key is copied before it is replaced, so after a crash at any point some file still holds the database's key. */
    @Override
    public EncryptionKey successorOf(String name) {
        EncryptionKey old = current();
        var next = new EncryptionKey(EncryptionKey.randomBase64());
        try {
            write(old, retiredFile(old.name()));
            write(next, file());
            return next;
        } catch (IOException e) {
            throw new StartupException("Cannot write a new key: " + Disk.describe(e));
        }
    }

    @Override
    public int keyTag() {
        return 0;
    }

    public Path retiredFile(String name) {
        return home.secretFile(FILE_NAME + "." + name + RETIRED);
    }

    private EncryptionKey read(Path file) {
        try {
            return SettingsReader.encryptionKey(
                    Files.readString(file, ISO_8859_1).strip());
        } catch (NoSuchFileException e) {
            throw new StartupException(home.nameOf(file) + " is missing, and the data cannot be read without it.");
        } catch (BadValue e) {
            throw new StartupException(home.nameOf(file) + " holds no key: it " + e.reason() + ".");
        } catch (IOException e) {
            throw new StartupException("Cannot read a key: " + Disk.describe(e));
        }
    }

    private void write(EncryptionKey key, Path target) throws IOException {
        Path temporary = Files.createTempFile(folder(), FILE_NAME, ".new");
        try {
            Files.writeString(temporary, key.base64().value() + "\n");
            // Under sudo the file would belong to root, and the hub's user could not read it.
            Files.setOwner(temporary, Files.getOwner(file()));
            Disk.moveDurably(temporary, target, ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(temporary);
        }
    }

    private Path file() {
        return home.secretFile(FILE_NAME);
    }

    private Path folder() {
        return requireNonNull(file().getParent());
    }
}

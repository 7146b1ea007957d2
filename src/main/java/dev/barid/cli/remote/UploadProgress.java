package dev.barid.cli.remote;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;

/** Copies a file to the hub, and draws a progress bar. {@code size} is zero if it is unknown. */
record UploadProgress(Path file, long size, Consumer<String> draw) {
    private static final int BAR_WIDTH = 30;
    private static final long NANOS_BETWEEN_DRAWINGS = 100_000_000;

    void copy(InputStream in, OutputStream out) throws IOException {
        byte[] piece = new byte[64 * 1024];
        long sent = 0;
        long drawn = System.nanoTime() - NANOS_BETWEEN_DRAWINGS;
        for (int length = read(in, piece); length >= 0; length = read(in, piece)) {
            out.write(piece, 0, length);
            sent += length;
            if (System.nanoTime() - drawn >= NANOS_BETWEEN_DRAWINGS) {
                draw.accept(line(sent));
                drawn = System.nanoTime();
            }
        }
        draw.accept(line(sent) + ", the hub is reading it");
    }

    private int read(InputStream in, byte[] piece) {
        try {
            return in.read(piece);
        } catch (IOException e) {
            throw ProcessEnvironment.cannotRead(file, e);
        }
    }

    private String line(long sent) {
        String amount = sent < 1_000_000
                ? Math.round(Math.ceil(sent / 1e3)) + " kB sent"
                : String.format(Locale.ROOT, "%,.1f MB sent", sent / 1e6);
        if (size == 0) {
            return amount;
        }
        int percent = (int) Math.min(100, sent * 100 / size);
        int full = percent * BAR_WIDTH / 100;
        return String.format(
                Locale.ROOT, "[%s%s] %3d%%  %s", "#".repeat(full), ".".repeat(BAR_WIDTH - full), percent, amount);
    }
}

package dev.barid.tabular.xlsx;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import org.apache.commons.io.IOUtils;

/** Reads a file at any position through a small cache. A mapped file would stay until a garbage collection. */
final class PageCache {
    private static final int PAGE_BYTES = 2048;
    private static final int SLOTS = 1024;

    private final FileChannel file;
    private final byte[] cache = new byte[SLOTS * PAGE_BYTES];
    private final long[] pageInSlot = new long[SLOTS];

    PageCache(FileChannel file) {
        this.file = file;
        Arrays.fill(pageInSlot, -1);
    }

    byte[] read(long position, int length) throws IOException {
        byte[] bytes = new byte[length];
        for (int done = 0; done < length; ) {
            int within = (int) ((position + done) % PAGE_BYTES);
            int count = Math.min(length - done, PAGE_BYTES - within);
            System.arraycopy(cache, load((position + done) / PAGE_BYTES) + within, bytes, done, count);
            done += count;
        }
        return bytes;
    }

    /** Returns where the page starts in the cache. */
    private int load(long page) throws IOException {
        int slot = (int) (page % SLOTS);
        if (pageInSlot[slot] != page) {
            file.position(page * PAGE_BYTES);
            IOUtils.read(file, ByteBuffer.wrap(cache, slot * PAGE_BYTES, PAGE_BYTES));
            pageInSlot[slot] = page;
        }
        return slot * PAGE_BYTES;
    }
}

package dev.barid.bench.rig;

/** British mobile numbers, without their plus. Uploaded files and requests use separate ranges. */
public final class BenchPhones {
    private BenchPhones() {}

    public static long ofRow(int row) {
        return 447_510_000_000L + row;
    }

    static long ofRequest(int number) {
        return 447_410_000_000L + number;
    }
}

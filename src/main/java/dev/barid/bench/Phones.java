package dev.barid.bench;

/** British mobile numbers, without their plus. Those of files and of requests never meet. */
final class Phones {
    private Phones() {}

    static long ofRow(int row) {
        return 447_510_000_000L + row;
    }

    static long ofRequest(int number) {
        return 447_410_000_000L + number;
    }
}

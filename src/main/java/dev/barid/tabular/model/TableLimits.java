package dev.barid.tabular.model;

/** The limits on the heap, disk and time that one file may take. Each is listed in docs/files.md. */
public final class TableLimits {
    /** Excel's own limit. */
    public static final int CELL_CHARS = 32_767;

    public static final int ROW_CHARS = 250_000;
    public static final int ROW_LINES = 1_000;
    public static final int NAMED_COLUMNS = 1_000;

    /** Empty rows do not count. */
    public static final int HEADER_SEARCH_ROWS = 100;

    public static final int HEADER_SEARCH_CHARS = 1_000_000;

    public static final long MEGABYTE = 1L << 20;
    public static final long XLSX_BYTES = 256 * MEGABYTE;
    public static final long XLSX_UNPACKED_BYTES = 4_096 * MEGABYTE;
    public static final int XLSX_INFLATION = 100;
    public static final int XLSX_PARTS = 10_000;
    public static final int XLSX_SHEETS = 255;

    /** Excel allows 65,490 cell styles and about 250 number formats. */
    public static final int XLSX_STYLES = 200_000;

    public static final int XLSX_NUMBER_FORMATS = 5_000;

    private TableLimits() {}
}

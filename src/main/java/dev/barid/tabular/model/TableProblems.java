package dev.barid.tabular.model;

import dev.barid.infra.input.Problem;
import java.nio.charset.Charset;

/** The reasons to refuse a whole file. None carries a cause, as a parser's message may quote a cell. */
public final class TableProblems {
    private static final String SAVE_AS = "Save it as \"CSV UTF-8\", or as an .xlsx workbook without a password.";

    private TableProblems() {}

    public static Problem wrongFormat(String what) {
        return Problem.unreadable("The file is " + what + ". " + SAVE_AS);
    }

    public static Problem binary() {
        return Problem.unreadable("The file is not text, or is UTF-16 without a byte order mark."
                + " Save it as \"CSV UTF-8\" or as an .xlsx workbook, or name its charset.");
    }

    public static Problem damagedWorkbook() {
        return Problem.unreadable(
                "The workbook is damaged or incomplete. Open it, save it again and send the new file.");
    }

    public static Problem undecodable(int row, Charset charset) {
        return Problem.unreadable("Near row " + row + " the file has bytes that are not valid " + charset.name()
                + ". Save it as \"CSV UTF-8\", or name its charset.");
    }

    public static Problem jsonDocument() {
        return Problem.unreadable("The file is a JSON array, or JSON that is spread over several lines."
                + " Send one object a line (JSON Lines), with no brackets around them and no commas between them.");
    }

    public static Problem workbookTooLarge(String what) {
        return Problem.tooLarge("The workbook " + what + ". Save the sheet as \"CSV UTF-8\" and send that.");
    }

    public static Problem tooManyColumns(int row) {
        return Problem.tooLarge("The header in row " + row + " names more than " + TableLimits.NAMED_COLUMNS
                + " columns. Delete those that are not needed.");
    }

    public static Problem empty() {
        return Problem.invalid("", "The file is empty. Send a header and a row for each recipient.");
    }

    public static Problem noHeader(ColumnMatcher columns) {
        return Problem.invalid(
                "",
                "No header was found in the first " + TableLimits.HEADER_SEARCH_ROWS
                        + " rows. Put a row above the data with one of these headings: "
                        + columns.identifyingHeadings() + ".");
    }

    public static Problem twoColumns(int row, String key, Cell first, Cell second) {
        return Problem.invalid(
                key,
                "In row " + row + ", column " + first.letter() + " (\"" + first.text() + "\") and column "
                        + second.letter() + " (\"" + second.text() + "\") could both be this column."
                        + " Rename or delete one of them.");
    }

    public static Problem reorderedHeader(int row, int headerRow) {
        return Problem.invalid(
                "",
                "Row " + row + " repeats the header of row " + headerRow + " with its columns in other places."
                        + " Send each table as a file of its own.");
    }

    public static Problem twoSheets(String first, String second) {
        return Problem.invalid(
                "",
                "The sheets \"" + first + "\" and \"" + second + "\" could both be the list."
                        + " Hide or delete one of them.");
    }
}

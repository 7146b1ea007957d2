package dev.barid.tabular.xlsx.format;

import dev.barid.tabular.model.Cell;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.regex.Pattern;

/** Formats a date or a time: in its author's format, or as ISO 8601 where that depends on who opens the file. */
public final class DateCellFormatter implements CellFormatter {
    private static final double YEAR_10000 = 2_958_466;
    /** What is in quotes or brackets, escaped, or padding. Elapsed time, as in {@code [h]}, is no literal. */
    private static final Pattern LITERALS = Pattern.compile("(?i)\"[^\"]*\"|\\[(?![hms]+])[^]]*]|[\\\\_*].");

    private static final Pattern DATE_PART = Pattern.compile("(?i)[ymdhs]|A/P");
    private static final Pattern DIGIT_BEFORE_POINT = Pattern.compile("^[^.]*[0#]");
    private static final Pattern DAY_PART = Pattern.compile("(?i)[yd]|mmm");
    private static final Pattern TIME_PART = Pattern.compile("(?i)[hs]");
    /** The system's long date, words in quotes, and names of months or days that are not English. */
    private static final Pattern LOCALIZED = Pattern.compile(
            "(?i)\\[\\$-(F800|x-sysdate)|^(?:[^\"]*\"[^\"\\p{L}]*\")*+[^\"]*\"|\\[\\$-(?!\\w*09]|en-)[^]]*].*(mmm|ddd)");
    /** Any other letter may be a code of another calendar, such as a Japanese era. */
    private static final Pattern KNOWN_TOKENS = Pattern.compile("(?i)(AM/PM|A/P|[-\\[\\]ymdhsT0/年月日,. :])+");

    private final DatePattern pattern;
    private final DateSystem dates;
    private final boolean showsDay;
    private final boolean showsTime;

    private DateCellFormatter(String code, DateSystem dates) {
        String parts = LITERALS.matcher(code).replaceAll("");
        this.showsDay = DAY_PART.matcher(parts).find();
        this.showsTime = TIME_PART.matcher(parts).find();
        FormatSection own = FormatSection.parse(code).get(0);
        boolean known = KNOWN_TOKENS.matcher(String.join("", own.tokens())).matches();
        FormatSection iso = FormatSection.parse(iso(showsDay, showsTime)).get(0);
        this.pattern = new DatePattern(known && !LOCALIZED.matcher(code).find() ? own : iso);
        this.dates = dates;
    }

    /** Returns empty if the format is not for a date or a time. */
    static Optional<CellFormatter> of(int id, String code, DateSystem dates) {
        // These built-in formats follow the reader's region: 3/4/26 in one country is 4/3/26 in the next.
        boolean regionalTime = id == 32 || id == 33;
        boolean regionalDay = id == 14 || id == 22 || (id >= 27 && id <= 36 && !regionalTime) || (id >= 50 && id <= 58);
        if (id == 14 || id == 22 || (code.isEmpty() && (regionalDay || regionalTime))) {
            return Optional.of(new DateCellFormatter(iso(regionalDay, regionalTime || id == 22), dates));
        }
        String parts = LITERALS.matcher(code).replaceAll("");
        boolean isDate = DATE_PART.matcher(parts).find()
                && !DIGIT_BEFORE_POINT.matcher(parts).find();
        return isDate ? Optional.of(new DateCellFormatter(code, dates)) : Optional.empty();
    }

    private static String iso(boolean day, boolean time) {
        return ((day ? "yyyy-mm-dd " : "") + (time || !day ? "hh:mm" : "")).strip();
    }

    @Override
    public Cell format(int column, double value) {
        if (!(value >= 0 && value < YEAR_10000)) {
            // This is no date: a phone number, say, in a column that once held dates.
            return NumberCellFormatter.GENERAL.format(column, value);
        }
        return new Cell(column, Cell.strip(pattern.format(value, dates)), null, isoDate(value), null);
    }

    public Cell format(int column, LocalDateTime date) {
        double serial = dates.serialOf(date);
        return serial < 0 ? Cell.ofText(column, date.toLocalDate().toString()) : format(column, serial);
    }

    private String isoDate(double value) {
        LocalDateTime moment = dates.dateOf(DateSystem.durationOf(value, 1_000));
        if (!showsDay && value < 1) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(moment);
        }
        boolean wholeDay = !showsTime && moment.toLocalTime().equals(LocalTime.MIDNIGHT);
        return (wholeDay ? DateTimeFormatter.ISO_LOCAL_DATE : DateTimeFormatter.ISO_LOCAL_DATE_TIME).format(moment);
    }
}

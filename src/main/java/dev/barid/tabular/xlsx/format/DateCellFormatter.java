package dev.barid.tabular.xlsx.format;

import dev.barid.tabular.model.Cell;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.util.LocaleUtil;

/** Shows a date or a time: in its author's format, or as ISO 8601 where that depends on who opens the file. */
public final class DateCellFormatter implements CellFormatter {
    private static final double YEAR_10000 = 2_958_466;
    private static final Pattern DATE_PART = Pattern.compile("(?i)[ymdhs]");
    private static final Pattern DIGIT_BEFORE_POINT = Pattern.compile("^[^.]*[0#]");
    private static final Pattern DAY_PART = Pattern.compile("(?i)[yd]|mmm");
    private static final Pattern TIME_PART = Pattern.compile("(?i)[hs]");

    /** The system's long date; words in quotes, which POI garbles; names of months or days that are not English. */
    private static final Pattern NOT_REPRODUCIBLE = Pattern.compile(
            "(?i)\\[\\$-(F800|x-sysdate)|\"[^\"]*\\p{L}[^\"]*\"|\\[\\$-(?!\\w*09]|en-)[^]]*].*(mmm|ddd)");

    private final String code;
    private final boolean from1904;
    private final DataFormatter formatter;
    private final boolean showsDay;
    private final boolean showsTime;

    private DateCellFormatter(String code, boolean from1904, DataFormatter formatter) {
        String parts = LITERALS.matcher(code).replaceAll("");
        this.showsDay = DAY_PART.matcher(parts).find();
        this.showsTime = TIME_PART.matcher(parts).find();
        boolean reproducible = DateUtil.isADateFormat(-1, code)
                && !NOT_REPRODUCIBLE.matcher(code).find();
        this.code = reproducible ? code : iso(showsDay, showsTime);
        this.from1904 = from1904;
        this.formatter = formatter;
    }

    /** Empty if the format is not one of a date or a time. */
    public static Optional<CellFormatter> of(int id, String code, boolean from1904, DataFormatter formatter) {
        // These built-in formats follow the reader's region: 3/4/26 in one country is 4/3/26 in the next.
        boolean regionalTime = id == 32 || id == 33;
        boolean regionalDay = id == 14 || id == 22 || (id >= 27 && id <= 36 && !regionalTime) || (id >= 50 && id <= 58);
        if (id == 14 || id == 22 || (code.isEmpty() && (regionalDay || regionalTime))) {
            return Optional.of(new DateCellFormatter(iso(regionalDay, regionalTime || id == 22), from1904, formatter));
        }
        String parts = LITERALS.matcher(code).replaceAll("");
        return DATE_PART.matcher(parts).find()
                        && !DIGIT_BEFORE_POINT.matcher(parts).find()
                ? Optional.of(new DateCellFormatter(code, from1904, formatter))
                : Optional.empty();
    }

    private static String iso(boolean day, boolean time) {
        return ((day ? "yyyy-mm-dd " : "") + (time || !day ? "hh:mm" : "")).strip();
    }

    @Override
    public Cell format(int column, double value) {
        if (value < 0 || value >= YEAR_10000) {
            // No date at all: a phone number, say, in a column that once held dates.
            return new NumberCellFormatter("", formatter).format(column, value);
        }
        return new Cell(column, Cell.strip(textOf(value)), null, isoDate(value), null);
    }

    /** POI goes through the machine's zone, in which the hour that a change of clocks skips would move. */
    private String textOf(double value) {
        LocaleUtil.setUserTimeZone(LocaleUtil.TIMEZONE_UTC);
        try {
            return formatter.formatRawCellContents(value, -1, code, from1904);
        } catch (RuntimeException unsupportedFormat) {
            return isoDate(value);
        } finally {
            LocaleUtil.resetUserTimeZone();
        }
    }

    private String isoDate(double value) {
        LocalDateTime moment = DateUtil.getLocalDateTime(value, from1904, /* roundSeconds= */ true);
        if (!showsDay && value < 1) {
            return DateTimeFormatter.ISO_LOCAL_TIME.format(moment);
        }
        boolean wholeDay = !showsTime && moment.toLocalTime().equals(LocalTime.MIDNIGHT);
        return (wholeDay ? DateTimeFormatter.ISO_LOCAL_DATE : DateTimeFormatter.ISO_LOCAL_DATE_TIME).format(moment);
    }
}

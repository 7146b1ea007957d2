package dev.barid.tabular.xlsx.format;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;

/** A workbook stores a date as a serial number: the days since the start of 1900 or, on old Macs, of 1904. */
public enum DateSystem {
    FROM_1900(LocalDateTime.of(1899, 12, 30, 0, 0)),
    FROM_1904(LocalDateTime.of(1904, 1, 1, 0, 0));

    private static final long DAY_MILLIS = 86_400_000;

    private final LocalDateTime epoch;

    DateSystem(LocalDateTime epoch) {
        this.epoch = epoch;
    }

    public LocalDate dayOf(double serial) {
        return dateOf(durationOf(serial, 1)).toLocalDate();
    }

    static Duration durationOf(double serial, long roundedToMillis) {
        return Duration.ofMillis(Math.round(serial * DAY_MILLIS / roundedToMillis) * roundedToMillis);
    }

    /** Excel counts a 29 February 1900 that never was, so the serial numbers before March 1900 are one day off. */
    LocalDateTime dateOf(Duration serial) {
        return epoch.plus(serial).plusDays(this == FROM_1900 && serial.toDays() <= 60 ? 1 : 0);
    }

    double serialOf(LocalDateTime date) {
        Duration since = Duration.between(epoch, date);
        double days = (since.toSeconds() * 1_000.0 + since.toMillisPart()) / DAY_MILLIS;
        return this == FROM_1900 && days < 61 ? days - 1 : days;
    }
}

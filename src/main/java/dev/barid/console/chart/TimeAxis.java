package dev.barid.console.chart;

import static java.util.stream.Collectors.groupingBy;

import dev.barid.infra.metrics.ClusterMetrics;
import dev.barid.infra.metrics.Readings;
import dev.barid.reporting.ReportStep;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The columns of a chart in a zone. Figures are kept by the hour of UTC, so a day starts at the first such hour of its
 * date: at 00:30 in India.
 *
 * @param edges the start of each column, and the end of the last
 */
public record TimeAxis(List<Instant> edges, Width width, ZoneId zone) {
    private static final int MAX_TICKS = 5;
    private static final Duration AN_HOUR = Duration.ofHours(1);

    /** How long a column is. */
    public enum Width {
        SLOT("10 seconds", ClusterMetrics.SLOT, Duration.ofMinutes(2)),
        MINUTE("minute", Duration.ofMinutes(1), Duration.ofMinutes(15)),
        HOUR("hour", AN_HOUR, Duration.ofHours(6)),
        SIX_HOURS("6 hours", Duration.ofHours(6), Duration.ofDays(1)),
        DAY("day", Duration.ofDays(1), Duration.ofDays(1));

        private final String words;
        private final Duration length;
        private final Duration betweenTicks;

        Width(String words, Duration length, Duration betweenTicks) {
            this.words = words;
            this.length = length;
            this.betweenTicks = betweenTicks;
        }

        /** Walks in steps to an edge, as a day on which the clocks change has more or fewer hours. */
        private Instant edgeFrom(Instant time, ZoneId zone, int direction) {
            long step = Math.min(length.toSeconds(), AN_HOUR.toSeconds());
            Instant edge = Instant.ofEpochSecond(time.getEpochSecond() / step * step + (direction > 0 ? step : 0));
            while (length.toSeconds() > step && !startsPeriod(edge, step, length, zone)) {
                edge = edge.plusSeconds(direction * step);
            }
            return edge;
        }

        @Override
        public String toString() {
            return words;
        }
    }

    /** @param position a percentage of the chart's width */
    record Tick(String position, String label) {}

    /** The last column is the one that holds {@code now}. */
    static TimeAxis last(int columns, Width width, Instant now, ZoneId zone) {
        var edges = new ArrayList<>(List.of(width.edgeFrom(now, zone, 1)));
        while (edges.size() <= columns) {
            edges.add(0, width.edgeFrom(edges.get(0).minusSeconds(1), zone, -1));
        }
        return new TimeAxis(edges, width, zone);
    }

    /** Includes both dates. */
    public static TimeAxis ofDates(LocalDate first, LocalDate last, Width width, ZoneId zone) {
        Instant end = startOf(last.plusDays(1), zone);
        var edges = new ArrayList<>(List.of(startOf(first, zone)));
        while (edges.get(edges.size() - 1).isBefore(end)) {
            edges.add(width.edgeFrom(edges.get(edges.size() - 1), zone, 1));
        }
        return new TimeAxis(edges, width, zone);
    }

    private static Instant startOf(LocalDate date, ZoneId zone) {
        return ReportStep.HOUR.roundUp(date.atStartOfDay(zone).toInstant());
    }

    /** Whether the zone's clocks passed a multiple of {@code period} in the seconds before this time. */
    private static boolean startsPeriod(Instant time, long seconds, Duration period, ZoneId zone) {
        return localSeconds(time, zone) / period.toSeconds()
                != localSeconds(time.minusSeconds(seconds), zone) / period.toSeconds();
    }

    private static long localSeconds(Instant time, ZoneId zone) {
        return time.getEpochSecond() + zone.getRules().getOffset(time).getTotalSeconds();
    }

    public int columns() {
        return edges.size() - 1;
    }

    public Instant start() {
        return edges.get(0);
    }

    public Instant end() {
        return edges.get(columns());
    }

    /** The feed of the messages that were made in this time. Filters can be appended. */
    public String feed() {
        return feedOf(start(), end());
    }

    String feedOf(int column) {
        return feedOf(edges.get(column), edges.get(column + 1));
    }

    private static String feedOf(Instant since, Instant until) {
        return "/console/messages?since=" + since + "&until=" + until;
    }

    /** The items of each column. Those outside all columns are dropped. */
    <T> List<List<T>> split(List<T> items, Function<T, Instant> time) {
        Map<Integer, List<T>> byColumn = items.stream().collect(groupingBy(item -> {
            int found = Collections.binarySearch(edges, time.apply(item));
            return found >= 0 ? found : -found - 2;
        }));
        return IntStream.range(0, columns())
                .mapToObj(column -> byColumn.getOrDefault(column, List.of()))
                .toList();
    }

    List<Readings> split(Readings readings) {
        return split(readings.all(), Readings.Reading::slot).stream()
                .map(column -> new Readings(column, width.length))
                .toList();
    }

    String labelOf(int column) {
        Instant start = edges.get(column);
        Instant end = edges.get(column + 1);
        return switch (width) {
            case SLOT -> format("HH:mm:ss", start) + "–" + format("HH:mm:ss", end);
            case MINUTE -> format("HH:mm", start) + "–" + format("HH:mm", end);
            case HOUR, SIX_HOURS -> format("EEE d MMM, HH:mm", start) + "–" + format("HH:mm", end);
            case DAY -> format("EEE d MMM uuuu", start);
        };
    }

    /** Round times, and few enough for a phone. A day's tick is under the middle of its column. */
    List<Tick> ticks() {
        long step = Math.min(width.length.toSeconds(), AN_HOUR.toSeconds());
        int[] round = IntStream.range(0, columns())
                .filter(column -> startsPeriod(edges.get(column), step, width.betweenTicks, zone))
                .toArray();
        int stride = (round.length + MAX_TICKS - 1) / MAX_TICKS;
        return IntStream.range(0, round.length)
                .filter(index -> index % stride == 0)
                .mapToObj(index -> tickAt(round[index]))
                .toList();
    }

    private Tick tickAt(int column) {
        ZonedDateTime time = edges.get(column).atZone(zone);
        boolean isDate = width.compareTo(Width.HOUR) > 0 || (width == Width.HOUR && time.getHour() == 0);
        double position = 100 * (column + (width == Width.DAY ? 0.5 : 0)) / columns();
        return new Tick(
                String.format(Locale.ROOT, "%.2f", position), format(isDate ? "d MMM" : "HH:mm", edges.get(column)));
    }

    /** Names the zone, and says when days start if that is not at midnight. */
    public String zoneNote() {
        String note = "Times are in " + zone.getId().replace('_', ' ') + ".";
        int minute = end().atZone(zone).getMinute();
        return width.compareTo(Width.HOUR) < 0 || minute == 0
                ? note
                : note
                        + " Figures are kept by the hour of UTC, so a day here runs from 00:%02d to 00:%1$02d."
                                .formatted(minute);
    }

    private String format(String pattern, Instant time) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).format(time.atZone(zone));
    }
}

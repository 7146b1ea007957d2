package dev.barid.console;

import static java.util.Comparator.comparing;

import dev.barid.catalog.Catalog;
import dev.barid.notification.report.Dimension;
import dev.barid.notification.report.Report;
import dev.barid.notification.report.Reports;
import dev.barid.notification.report.Step;
import dev.barid.platform.input.Values;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Deliveries by tenant, type, channel or provider, and over time. */
@Component
class ReportsSection implements Section {

    private static final int MOST_GROUPS = 200;

    /** @param volume against the largest of its table */
    record Line(String name, long deliveries, Bar volume, List<Outcome.Share> shares) {}

    record Table(String title, String heading, List<Line> lines) {}

    record Shown(
            List<Choice> steps,
            List<Choice> dimensions,
            List<Choice> tenants,
            long deliveries,
            List<Outcome.Share> shares,
            List<Table> tables) {}

    private final Reports reports;
    private final Catalog catalog;

    ReportsSection(Reports reports, Catalog catalog) {
        this.reports = reports;
        this.catalog = catalog;
    }

    @Override
    public void addTo(Routes routes) {
        routes.get("/reports", visit -> visit.page(Tab.REPORTS, "Reports", "reports", shown(visit)));
    }

    private Shown shown(Visit visit) {
        Dimension by = visit.field("by", Values.oneOf(Dimension.class)).orElse(Dimension.TYPE);
        Report overTime = reports.ofAllTenants(visit.fields("step", "tenant"));
        Report grouped = reports.ofAllTenants(visit.fields("step", "tenant").put("group_by", by.toString()));
        var time = DateTimeFormatter.ofPattern(
                        overTime.step() == Step.HOUR ? "d MMM, HH:mm" : "EEE d MMM", Locale.ENGLISH)
                .withZone(ZoneOffset.UTC);
        String tenant = visit.field("tenant").orElse("");
        return new Shown(
                List.of(
                        new Choice("hour", "24 hours", overTime.step() == Step.HOUR),
                        new Choice("day", "30 days", overTime.step() == Step.DAY)),
                Stream.of(Dimension.values())
                        .map(one -> new Choice(one.toString(), Words.label(one), one == by))
                        .toList(),
                Choice.among(catalog.tenants().keySet().stream().sorted(), tenant),
                overTime.total().deliveries(),
                Outcome.sharesOf(overTime.total().rates()),
                List.of(
                        new Table(
                                "By " + by,
                                Words.label(by),
                                linesOf(grouped.groups().stream()
                                        .limit(MOST_GROUPS)
                                        .map(group -> Map.entry(nameOf(group.group()), group.figures()))
                                        .toList())),
                        new Table(
                                "Over time",
                                "From (UTC)",
                                linesOf(overTime.data().stream()
                                        .sorted(comparing(Report.Line::start).reversed())
                                        .map(line -> Map.entry(time.format(line.start()), line.figures()))
                                        .toList()))));
    }

    private static String nameOf(Report.Group group) {
        return Stream.of(group.tenant(), group.type(), group.channel(), group.provider())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse("None");
    }

    private static List<Line> linesOf(List<Map.Entry<String, Report.Figures>> named) {
        long largest = named.stream()
                .mapToLong(line -> line.getValue().deliveries())
                .max()
                .orElse(0);
        return named.stream()
                .map(line -> new Line(
                        line.getKey(),
                        line.getValue().deliveries(),
                        Bar.EMPTY.plus(Badge.Tone.BUSY, line.getValue().deliveries(), largest),
                        Outcome.sharesOf(line.getValue().rates())))
                .toList();
    }
}

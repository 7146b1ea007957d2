package dev.barid.console.pages.reports;

import static java.util.Comparator.comparing;

import dev.barid.catalog.Catalog;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Formats;
import dev.barid.console.view.OutcomeSummary;
import dev.barid.console.view.SelectOption;
import dev.barid.console.view.StackedBar;
import dev.barid.infra.input.Parsers;
import dev.barid.reporting.Report;
import dev.barid.reporting.ReportDimension;
import dev.barid.reporting.ReportService;
import dev.barid.reporting.ReportStep;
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
class ReportsPage implements ConsolePage {
    private static final int MAX_GROUPS = 200;

    /** @param volume the line's deliveries, relative to the largest line of its table */
    record Line(String name, long deliveries, StackedBar volume, List<OutcomeSummary.RateFigure> shares) {}

    record Table(String title, String heading, List<Line> lines) {}

    private final ReportService reports;
    private final Catalog catalog;

    ReportsPage(ReportService reports, Catalog catalog) {
        this.reports = reports;
        this.catalog = catalog;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/reports", request -> request.page(Tab.REPORTS, "Reports", "reports", model(request)));
    }

    private Map<String, Object> model(ConsoleRequest request) {
        ReportDimension by =
                request.field("by", Parsers.oneOf(ReportDimension.class)).orElse(ReportDimension.TYPE);
        Report overTime = reports.ofAllTenants(request.fields("step", "tenant"));
        Report grouped = reports.ofAllTenants(request.fields("step", "tenant").put("group_by", by.toString()));
        String pattern = overTime.step() == ReportStep.HOUR ? "d MMM, HH:mm" : "EEE d MMM";
        var time = DateTimeFormatter.ofPattern(pattern, Locale.ENGLISH).withZone(ZoneOffset.UTC);
        var byGroup = grouped.groups().stream()
                .limit(MAX_GROUPS)
                .map(group -> Map.entry(nameOf(group.group()), group.figures()))
                .toList();
        var byTime = overTime.data().stream()
                .sorted(comparing(Report.Line::start).reversed())
                .map(line -> Map.entry(time.format(line.start()), line.figures()))
                .toList();
        String tenant = request.field("tenant").orElse("");
        var steps = List.of(
                new SelectOption("hour", "24 hours", overTime.step() == ReportStep.HOUR),
                new SelectOption("day", "30 days", overTime.step() == ReportStep.DAY));
        var dimensions = Stream.of(ReportDimension.values())
                .map(each -> new SelectOption(each.toString(), Formats.label(each), each == by))
                .toList();
        var tables = List.of(
                new Table("By " + by, Formats.label(by), linesOf(byGroup)),
                new Table("Over time", "From (UTC)", linesOf(byTime)));
        return Map.of(
                "steps",
                steps,
                "dimensions",
                dimensions,
                "tenants",
                SelectOption.among(catalog.tenants().keySet().stream().sorted(), tenant),
                "deliveries",
                overTime.total().deliveries(),
                "shares",
                OutcomeSummary.sharesOf(overTime.total().rates()),
                "tables",
                tables);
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
                        StackedBar.EMPTY.plus(Badge.Tone.BUSY, line.getValue().deliveries(), largest),
                        OutcomeSummary.sharesOf(line.getValue().rates())))
                .toList();
    }
}

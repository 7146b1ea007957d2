package dev.barid.console.pages.reports;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.barid.api.auth.Operator;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.Tenant;
import dev.barid.console.ConsolePage;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.ConsoleRouter;
import dev.barid.console.Tab;
import dev.barid.console.chart.OutcomeTrend;
import dev.barid.console.chart.ReportFigures;
import dev.barid.console.chart.TimeAxis;
import dev.barid.console.view.CsvDownloads;
import dev.barid.console.view.Formats;
import dev.barid.console.view.ReaderZone;
import dev.barid.console.view.SelectOption;
import dev.barid.infra.input.Problem;
import dev.barid.reporting.CountQuery;
import dev.barid.reporting.ReportCount;
import dev.barid.reporting.ReportDimension;
import dev.barid.reporting.ReportService;
import dev.barid.reporting.ReportStep;
import java.time.Clock;
import java.time.Instant;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.web.servlet.function.ServerResponse;

/** What became of the messages of some days: in all, over time, and by tenant, type, channel or provider. */
@Component
class ReportsPage implements ConsolePage {
    private static final int MAX_ROWS = 50;

    /** No account can have this name. */
    private static final String NO_PROVIDER = "No provider";

    record Choice(String label, ReportDimension name, List<SelectOption> options) {}

    record Row(String name, ReportFigures figures, @Nullable String link, List<ReportFigures.Count> counts) {}

    record Model(
            ReportForm form,
            List<SelectOption> periods,
            List<Choice> choices,
            List<SelectOption> dimensions,
            OutcomeTrend trend,
            List<Row> rows,
            int rowsLeftOut) {
        String heading() {
            return Formats.label(form.by());
        }

        int daysWithHours() {
            return ReportStep.HOUR.daysKept();
        }
    }

    private final ReportService reports;
    private final Catalog catalog;
    private final CsvDownloads downloads;
    private final Clock clock;

    ReportsPage(ReportService reports, Catalog catalog, CsvDownloads downloads, Clock clock) {
        this.reports = reports;
        this.catalog = catalog;
        this.downloads = downloads;
        this.clock = clock;
    }

    @Override
    public void addTo(ConsoleRouter routes) {
        routes.get("/reports", this::show);
        routes.get("/reports/trend.csv", this::downloadTrend);
        routes.get("/reports/groups.csv", this::downloadGroups);
    }

    private ServerResponse show(ConsoleRequest request) {
        Operator operator = request.operator();
        ReportForm form = formOf(request);
        TimeAxis axis = form.axis();
        List<ReportCount> counts = read(operator, form, axis.edges(), ReportDimension.PROVIDER);
        OutcomeTrend trend =
                OutcomeTrend.of(axis, counts, isMarketer(operator) ? null : ReportForm.queryOf(form.filters()));
        List<Map.Entry<String, ReportFigures>> groups = groups(operator, form);
        List<Row> rows = groups.stream()
                .limit(MAX_ROWS)
                .map(group -> rowOf(group.getKey(), group.getValue(), form, trend))
                .toList();
        List<SelectOption> dimensions = Stream.of(ReportDimension.values())
                .map(each -> new SelectOption(each.toString(), Formats.label(each), each == form.by()))
                .toList();
        var model = new Model(
                form,
                periods(form),
                choices(operator, form, counts),
                dimensions,
                trend,
                rows,
                groups.size() - rows.size());
        return request.page(Tab.REPORTS, "Reports", "reports", model);
    }

    private ServerResponse downloadTrend(ConsoleRequest request) {
        ReportForm form = formOf(request);
        TimeAxis axis = form.axis();
        List<ReportCount> counts = read(request.operator(), form, axis.edges(), ReportDimension.PROVIDER);
        List<ReportFigures> columns = OutcomeTrend.of(axis, counts, null).columns();
        var time = DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm").withZone(axis.zone());
        return download(
                fileName(form, axis.width()),
                "From (" + axis.zone().getId() + ")",
                IntStream.range(0, axis.columns())
                        .mapToObj(column -> Map.entry(time.format(axis.edges().get(column)), columns.get(column)))
                        .toList());
    }

    private ServerResponse downloadGroups(ConsoleRequest request) {
        ReportForm form = formOf(request);
        return download(fileName(form, form.by()), Formats.label(form.by()), groups(request.operator(), form));
    }

    private ServerResponse download(String fileName, String heading, List<Map.Entry<String, ReportFigures>> rows) {
        return downloads.of(fileName, csv -> ReportCsv.write(csv, heading, rows));
    }

    private static String fileName(ReportForm form, Object by) {
        return "messages-by-%s-%s-to-%s.csv".formatted(by, form.from(), form.to());
    }

    private ReportForm formOf(ConsoleRequest request) {
        return request.read(fields -> ReportForm.read(fields, clock.instant(), ReaderZone.get()), ReportForm.FIELDS);
    }

    private static boolean isMarketer(Operator operator) {
        return operator.role() == Operator.Role.CAMPAIGNS;
    }

    /** Every figure of the page and its downloads is read here, which keeps a marketer to their own tenants. */
    private List<ReportCount> read(Operator operator, ReportForm form, List<Instant> edges, ReportDimension by) {
        var filters = new EnumMap<ReportDimension, Set<String>>(ReportDimension.class);
        form.filters().forEach((dimension, value) -> filters.put(dimension, Set.of(value)));
        if (isMarketer(operator)) {
            Set<String> tenants = filters.computeIfAbsent(ReportDimension.TENANT, any -> operator.tenants());
            if (!operator.tenants().containsAll(tenants)) {
                throw Problem.notFound("tenant");
            }
        }
        return reports.counts(new CountQuery(edges, EnumSet.of(by, ReportDimension.PROVIDER), filters));
    }

    /** The largest first. */
    private List<Map.Entry<String, ReportFigures>> groups(Operator operator, ReportForm form) {
        TimeAxis axis = form.axis();
        return read(operator, form, List.of(axis.start(), axis.end()), form.by()).stream()
                .collect(groupingBy(count -> nameOf(count, form.by()), TreeMap::new, toList()))
                .entrySet()
                .stream()
                .map(group -> Map.entry(group.getKey(), ReportFigures.of(group.getValue())))
                .sorted(comparingLong(group -> -group.getValue().messages()))
                .toList();
    }

    private static String nameOf(ReportCount count, ReportDimension by) {
        return requireNonNullElse(
                switch (by) {
                    case TENANT -> count.group().tenant();
                    case TYPE -> count.group().type();
                    case CHANNEL -> count.group().channel();
                    case PROVIDER -> count.group().provider();
                },
                NO_PROVIDER);
    }

    private static Row rowOf(String name, ReportFigures figures, ReportForm form, OutcomeTrend trend) {
        var filters = new EnumMap<ReportDimension, String>(ReportDimension.class);
        filters.putAll(form.filters());
        filters.put(form.by(), name);
        // The feed has no filter for the lack of a provider.
        String link = trend.feed() == null || name.equals(NO_PROVIDER)
                ? null
                : trend.axis().feed() + ReportForm.queryOf(filters);
        return new Row(name, figures, link, figures.counts(trend.total().states(), link));
    }

    private static List<SelectOption> periods(ReportForm form) {
        return IntStream.of(1, 7, 30, 90)
                .mapToObj(days -> {
                    LocalDate from = form.today().minusDays(days - 1L);
                    boolean chosen = form.from().equals(from) && form.to().equals(form.today());
                    return new SelectOption(
                            form.queryFor(from, form.today()), days == 1 ? "Today" : days + " days", chosen);
                })
                .toList();
    }

    /** The providers are those of the report, as a marketer may not know the others. */
    private List<Choice> choices(Operator operator, ReportForm form, List<ReportCount> counts) {
        List<Tenant> tenants = operator.visibleTenants(catalog);
        Stream<String> types = catalog.types().keySet().stream()
                .filter(type -> tenants.stream().anyMatch(tenant -> tenant.maySend(type)));
        return List.of(
                choice(form, ReportDimension.TENANT, tenants.stream().map(Tenant::name)),
                choice(form, ReportDimension.TYPE, types),
                choice(
                        form,
                        ReportDimension.CHANNEL,
                        Stream.of(Channel.values()).map(Channel::toString)),
                choice(
                        form,
                        ReportDimension.PROVIDER,
                        counts.stream()
                                .flatMap(
                                        count -> Stream.ofNullable(count.group().provider()))));
    }

    private static Choice choice(ReportForm form, ReportDimension dimension, Stream<String> known) {
        String chosen = form.filters().get(dimension);
        Stream<String> values =
                Stream.concat(known, Stream.ofNullable(chosen)).distinct().sorted();
        return new Choice(Formats.label(dimension), dimension, SelectOption.among(values, chosen));
    }
}

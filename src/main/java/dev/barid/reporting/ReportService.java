package dev.barid.reporting;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Problem;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Reports deliveries by tenant, type, channel and provider over time. It reads counts, never the deliveries. */
@Component
public class ReportService {
    private static final int MAX_COUNTS = 25_000;
    private static final int BATCH_SIZE = 20_000;

    private final ReportStore store;
    private final Clock clock;

    ReportService(ReportStore store, Clock clock) {
        this.store = store;
        this.clock = clock;
    }

    /** @throws Problem if the query is invalid */
    public Report ofAllTenants(JsonNode query) {
        return of(read(query, ReportDimension.values()));
    }

    /** @throws Problem if the query is invalid */
    public Report ofTenant(String tenant, JsonNode query) {
        return of(read(query, ReportDimension.TYPE, ReportDimension.CHANNEL, ReportDimension.PROVIDER)
                .only(ReportDimension.TENANT, tenant));
    }

    private ReportQuery read(JsonNode query, ReportDimension... filterable) {
        return Problem.readOrThrow(query, fields -> ReportQuery.read(fields, List.of(filterable), clock.instant()));
    }

    /** @throws Problem if the report would be too large, because a truncated report would not add up */
    public Report of(ReportQuery query) {
        List<ReportStore.Cell> cells = store.read(query, MAX_COUNTS + 1);
        if (cells.size() > MAX_COUNTS) {
            throw Problem.invalid(List.of(new Fault(
                    "group_by",
                    "makes more than " + MAX_COUNTS
                            + " counts; group by less, filter, shorten the span or use step=day")));
        }
        return new Report(
                query.from(),
                query.to(),
                query.step(),
                query.groupBy().stream().sorted().toList(),
                figuresBy(cells, cell -> Map.entry(cell.start(), cell.group()))
                        .map(line -> new Report.Line(
                                line.getKey().getKey(), line.getKey().getValue(), line.getValue()))
                        .toList(),
                figuresBy(cells, ReportStore.Cell::group)
                        .map(group -> new Report.GroupTotal(group.getKey(), group.getValue()))
                        .sorted(comparingLong(group -> -group.figures().deliveries()))
                        .toList(),
                Report.Figures.of(cells.stream().map(ReportStore.Cell::count).toList()));
    }

    private static <K> Stream<Map.Entry<K, Report.Figures>> figuresBy(
            List<ReportStore.Cell> cells, Function<ReportStore.Cell, K> key) {
        return cells.stream()
                .collect(groupingBy(key, LinkedHashMap::new, mapping(ReportStore.Cell::count, toList())))
                .entrySet()
                .stream()
                .map(entry -> Map.entry(entry.getKey(), Report.Figures.of(entry.getValue())));
    }

    public void rollUp() {
        int taken;
        do {
            taken = store.rollUp(BATCH_SIZE);
        } while (taken == BATCH_SIZE);
    }

    public void deleteOld() {
        for (ReportStep step : ReportStep.values()) {
            store.removeBefore(step, step.oldestKept(clock.instant()), BATCH_SIZE);
        }
    }
}

package dev.barid.reporting;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.barid.infra.input.Problem;
import dev.barid.infra.metrics.SerialStages;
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
    private static final int MAX_CONSOLE_COUNTS = 100_000;
    private static final int BATCH_SIZE = 20_000;

    private final ReportStore store;
    private final Clock clock;
    private final SerialStages stages;

    ReportService(ReportStore store, Clock clock, SerialStages stages) {
        this.store = store;
        this.clock = clock;
        this.stages = stages;
    }

    /** @throws Problem if the query is invalid */
    public Report ofAllTenants(JsonNode query) {
        return of(query, Map.of());
    }

    /** @throws Problem if the query is invalid */
    public Report ofTenant(String tenant, JsonNode query) {
        return of(query, Map.of(ReportDimension.TENANT, tenant));
    }

    /** @throws Problem if they are too many, because a part of them would not add up */
    public List<ReportCount> counts(CountQuery query) {
        List<ReportCount> counts = store.read(query, MAX_CONSOLE_COUNTS + 1);
        if (counts.size() > MAX_CONSOLE_COUNTS) {
            throw Problem.tooLarge("This report has too many figures. Choose a tenant, a type or a channel.");
        }
        return counts;
    }

    /** Refuses a report that would be too large, because a truncated report would not add up. */
    private Report of(JsonNode given, Map<ReportDimension, String> fixedFilters) {
        ReportQuery query =
                Problem.readOrThrow(given, fields -> ReportQuery.read(fields, fixedFilters, clock.instant()));
        List<ReportCount> cells = store.read(query.counts(), MAX_COUNTS + 1);
        if (cells.size() > MAX_COUNTS) {
            throw Problem.invalid(
                    "group_by",
                    "makes more than " + MAX_COUNTS
                            + " counts; group by less, filter, shorten the span or use step=day");
        }
        return new Report(
                query.from(),
                query.to(),
                query.step(),
                query.groupBy().stream().sorted().toList(),
                split(cells, cell -> List.of(cell.start(), cell.group()))
                        .map(line ->
                                new Report.Line(line.get(0).start(), line.get(0).group(), figuresOf(line)))
                        .toList(),
                split(cells, ReportCount::group)
                        .map(group -> new Report.GroupTotal(group.get(0).group(), figuresOf(group)))
                        .sorted(comparingLong(group -> -group.figures().deliveries()))
                        .toList(),
                figuresOf(cells));
    }

    private static Stream<List<ReportCount>> split(List<ReportCount> cells, Function<ReportCount, Object> key) {
        return cells.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values().stream();
    }

    private static Report.Figures figuresOf(List<ReportCount> cells) {
        return Report.Figures.of(cells.stream().map(ReportCount::count).toList());
    }

    public void rollUp() {
        int taken;
        do {
            Runnable endStage = stages.begin(SerialStages.Stage.COUNTS);
            taken = store.rollUp(BATCH_SIZE);
            endStage.run();
        } while (taken == BATCH_SIZE);
        store.moveOld(BATCH_SIZE);
    }

    public void deleteOld() {
        for (ReportStep step : ReportStep.values()) {
            store.removeBefore(step, step.oldestKept(clock.instant()), BATCH_SIZE);
        }
    }
}

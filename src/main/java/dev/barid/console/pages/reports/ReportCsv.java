package dev.barid.console.pages.reports;

import dev.barid.console.chart.ReportFigures;
import dev.barid.console.chart.ReportedState;
import dev.barid.tabular.CsvWriter;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** A report's figures as the rows of a download. */
final class ReportCsv {
    private static final List<String> RATE_HEADINGS = List.of(
            "Sent",
            "Sent through providers that confirm",
            "Delivery rate (% of sent through providers that confirm)",
            "Tried",
            "Failure rate (% of tried)");

    private ReportCsv() {}

    /** @param rows by the text of their first cell */
    static void write(CsvWriter csv, String heading, List<Map.Entry<String, ReportFigures>> rows) {
        var headings = new ArrayList<Object>(List.of(heading, "Messages"));
        Stream.of(ReportedState.values()).forEach(state -> headings.add(state.label()));
        headings.addAll(RATE_HEADINGS);
        csv.row(headings.toArray());
        for (Map.Entry<String, ReportFigures> row : rows) {
            ReportFigures figures = row.getValue();
            var cells = new ArrayList<Object>(List.of(row.getKey(), figures.messages()));
            Stream.of(ReportedState.values()).forEach(state -> cells.add(figures.count(state)));
            cells.add(figures.sent());
            for (ReportFigures.Share share : List.of(figures.delivered(), figures.failed())) {
                cells.add(share.whole());
                cells.add(share.whole() == 0 ? "" : BigDecimal.valueOf(10_000 * share.count() / share.whole(), 2));
            }
            csv.row(cells.toArray());
        }
    }
}

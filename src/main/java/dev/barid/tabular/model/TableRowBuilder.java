package dev.barid.tabular.model;

import dev.barid.infra.Json;
import dev.barid.infra.input.Fault;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Collects the cells and faults of one {@link TableRow}. */
public final class TableRowBuilder {
    /** How pandas writes a column of whole numbers in which one is missing. */
    private static final Pattern WHOLE_WITH_POINT = Pattern.compile("[1-9]\\d{0,14}\\.0");

    private static final Pattern TOTALS = Pattern.compile("(?i)((grand |sub-?)?totals?|sum|summe|gesamt):?");

    private final ObjectNode cells = Json.MAPPER.createObjectNode();
    private final List<Fault> faults = new ArrayList<>();

    /** A faulty cell becomes null. */
    void put(ColumnMatcher.Match match, Cell cell) {
        String key = match.key();
        boolean identifying = match.role() == ColumnMatcher.Role.IDENTIFYING;
        BigDecimal number = identifying && isWholeWithPoint(cell.text())
                ? new BigDecimal(cell.text()).stripTrailingZeros()
                : cell.number();
        if (cell.fault() != null) {
            fault(key, cell.fault());
        } else if (identifying && cell.isoDate() != null) {
            fault(key, "a spreadsheet turned this into a date: format the column as text and enter it again");
        } else if (identifying && TOTALS.matcher(cell.text()).matches()) {
            fault(key, "is the label of a row of totals");
        } else if (identifying && number != null && number.scale() <= 0) {
            cells.put(key, number.longValueExact());
        } else if (identifying && number != null) {
            cells.put(key, number);
        } else if (match.role() == ColumnMatcher.Role.KNOWN && cell.isoDate() != null) {
            cells.put(key, cell.isoDate());
        } else if (match.role() == ColumnMatcher.Role.KNOWN && isWholeWithPoint(cell.text())) {
            cells.put(key, cell.text().substring(0, cell.text().indexOf('.')));
        } else if (identifying && !cell.identifier().isEmpty()) {
            cells.put(key, cell.identifier());
        } else if (!identifying && !cell.text().isEmpty()) {
            cells.put(key, cell.text());
        }
    }

    public static boolean isWholeWithPoint(String text) {
        return WHOLE_WITH_POINT.matcher(text).matches();
    }

    public void put(String key, JsonNode value) {
        cells.set(key, value);
    }

    void putEmpty(String key) {
        cells.putNull(key);
    }

    /** Returns a missing node if the key has no cell. */
    public JsonNode get(String key) {
        return cells.path(key);
    }

    public void fault(String key, String reason) {
        faults.add(new Fault(key, reason));
    }

    public void rowFault(String reason) {
        faults.add(new Fault("", reason));
    }

    /** Gives each key the cell of its fallback, which also stays under its own key. */
    public void copyFallbacks(Map<String, String> fallbacks) {
        fallbacks.forEach((key, fallback) -> cells.set(key, cells.get(fallback)));
    }

    public TableRow build(int number, Map<String, String> headings, boolean hidden) {
        faults.stream().map(Fault::field).filter(key -> !key.isEmpty()).forEach(cells::putNull);
        return new TableRow(number, cells, headings, List.copyOf(faults), hidden);
    }
}

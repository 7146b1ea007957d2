package dev.barid.tabular.xlsx;

import dev.barid.tabular.model.TableLimits;
import dev.barid.tabular.model.TableProblems;
import dev.barid.tabular.xlsx.format.CellFormatter;
import dev.barid.tabular.xlsx.format.DateSystem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The number format of each cell style. Years of pasting leave very many styles, so the part is streamed. */
final class CellStyles {
    /** Excel's own limit. */
    private static final int FORMAT_CHARS = 255;

    private final Map<Integer, String> codes = new HashMap<>();
    private final List<Integer> formatIdOfStyle = new ArrayList<>();
    private final Map<Integer, CellFormatter> formatters = new HashMap<>();
    private final DateSystem dates;

    CellStyles(Workbook workbook) {
        dates = workbook.dateSystem();
        try (XmlCursor xml = workbook.openOrEmpty("styles")) {
            while (xml.nextElement()) {
                if (xml.is("numFmts") || xml.is("cellXfs")) {
                    readList(xml);
                }
            }
        }
    }

    private void readList(XmlCursor xml) {
        for (int list = xml.depth(); xml.nextElementWithin(list); ) {
            if (xml.is("numFmt") && xml.attribute("formatCode").length() <= FORMAT_CHARS) {
                codes.put(xml.attribute("numFmtId", 0), xml.attribute("formatCode"));
            } else if (xml.is("xf")) {
                formatIdOfStyle.add(xml.attribute("numFmtId", 0));
            }
            if (codes.size() > TableLimits.XLSX_NUMBER_FORMATS || formatIdOfStyle.size() > TableLimits.XLSX_STYLES) {
                throw TableProblems.workbookTooLarge("has more styles than Excel allows");
            }
        }
    }

    CellFormatter formatterOf(int style) {
        int formatId = style < formatIdOfStyle.size() ? formatIdOfStyle.get(style) : 0;
        return formatters.computeIfAbsent(formatId, id -> CellFormatter.of(id, codes.get(id), dates));
    }
}

package dev.barid.tabular.xlsx;

import dev.barid.tabular.model.TableLimits;
import dev.barid.tabular.model.TableProblems;
import dev.barid.tabular.xlsx.format.CellFormatter;
import dev.barid.tabular.xlsx.format.DateCellFormatter;
import dev.barid.tabular.xlsx.format.NumberCellFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DataFormatter;

/** The number format of each cell style. It is streamed, since a workbook that was long pasted into has very many. */
final class CellStyles {
    /** Excel's own limit. */
    private static final int FORMAT_CHARS = 255;

    private final Map<Integer, String> codes = new HashMap<>();
    private final List<Integer> formatIdOfStyle = new ArrayList<>();
    private final Map<Integer, CellFormatter> displays = new HashMap<>();
    private final DataFormatter formatter = new DataFormatter(Locale.US);
    private final boolean from1904;

    CellStyles(Workbook workbook) {
        from1904 = workbook.countsFrom1904();
        try (XmlCursor xml = workbook.styles()) {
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
        return displays.computeIfAbsent(style < formatIdOfStyle.size() ? formatIdOfStyle.get(style) : 0, this::display);
    }

    private CellFormatter display(int id) {
        String builtIn = Objects.requireNonNullElse(BuiltinFormats.getBuiltinFormat(id), "");
        String code = codes.getOrDefault(id, builtIn.startsWith("reserved") ? "" : builtIn);
        return DateCellFormatter.of(id, code, from1904, formatter)
                .orElseGet(() -> new NumberCellFormatter(code, formatter));
    }

    boolean countsFrom1904() {
        return from1904;
    }
}

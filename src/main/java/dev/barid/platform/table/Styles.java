package dev.barid.platform.table;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.poi.ss.usermodel.BuiltinFormats;
import org.apache.poi.ss.usermodel.DataFormatter;

/** The number format of each cell style. It is streamed, since a workbook that was long pasted into has very many. */
final class Styles {
    /** Excel's own limit. */
    private static final int FORMAT_CHARS = 255;

    private final Map<Integer, String> codes = new HashMap<>();
    private final List<Integer> formatIdOfStyle = new ArrayList<>();
    private final Map<Integer, NumberDisplay> displays = new HashMap<>();
    private final DataFormatter formatter = new DataFormatter(Locale.US);
    private final boolean from1904;

    Styles(Workbook workbook) {
        from1904 = workbook.countsFrom1904();
        try (Xml xml = workbook.styles()) {
            while (xml.nextElement()) {
                if (xml.is("numFmts") || xml.is("cellXfs")) {
                    readList(xml);
                }
            }
        }
    }

    private void readList(Xml xml) {
        for (int list = xml.depth(); xml.nextElementWithin(list); ) {
            if (xml.is("numFmt") && xml.attribute("formatCode").length() <= FORMAT_CHARS) {
                codes.put(xml.attribute("numFmtId", 0), xml.attribute("formatCode"));
            } else if (xml.is("xf")) {
                formatIdOfStyle.add(xml.attribute("numFmtId", 0));
            }
            if (codes.size() > Limits.XLSX_NUMBER_FORMATS || formatIdOfStyle.size() > Limits.XLSX_STYLES) {
                throw Refusals.workbookTooLarge("has more styles than Excel allows");
            }
        }
    }

    NumberDisplay displayOf(int style) {
        return displays.computeIfAbsent(style < formatIdOfStyle.size() ? formatIdOfStyle.get(style) : 0, this::display);
    }

    private NumberDisplay display(int id) {
        String builtIn = Objects.requireNonNullElse(BuiltinFormats.getBuiltinFormat(id), "");
        String code = codes.getOrDefault(id, builtIn.startsWith("reserved") ? "" : builtIn);
        return DateDisplay.of(id, code, from1904, formatter).orElseGet(() -> new AmountDisplay(code, formatter));
    }

    boolean countsFrom1904() {
        return from1904;
    }
}

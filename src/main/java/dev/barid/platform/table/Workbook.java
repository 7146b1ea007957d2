package dev.barid.platform.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.platform.input.Problem;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Finds the parts of an xlsx file. */
final class Workbook {
    record Sheet(String name, String part) {}

    private static final int NAME_CHARS = 100;

    private final XlsxArchive archive;
    private final Relations relations;
    private final List<Sheet> visibleSheets = new ArrayList<>();
    private boolean countsFrom1904;

    Workbook(XlsxArchive archive) {
        refuseOtherArchives(archive);
        String main = new Relations(archive, "").ofKind("officeDocument").orElseThrow(Workbook::notAWorkbook);
        this.archive = archive;
        try (Xml xml = archive.open(main)) {
            if (!xml.nextElement() || !xml.is("workbook")) {
                throw notAWorkbook();
            }
            this.relations = new Relations(archive, main);
            while (xml.nextElement()) {
                take(xml);
            }
        }
    }

    private static void refuseOtherArchives(XlsxArchive archive) {
        if (archive.has("mimetype")) {
            throw Refusals.wrongFormat("an OpenDocument file, such as .ods");
        }
        if (archive.has("xl/workbook.bin")) {
            throw Refusals.wrongFormat("a binary .xlsb workbook");
        }
        if (!archive.has("_rels/.rels")) {
            throw notAWorkbook();
        }
    }

    private static Problem notAWorkbook() {
        return Refusals.wrongFormat("a zip archive or an Office document, but not a workbook");
    }

    private void take(Xml xml) {
        if (xml.is("workbookPr")) {
            countsFrom1904 |= Set.of("1", "true").contains(xml.attribute("date1904"));
        } else if (xml.is("sheet")
                && Set.of("", "visible").contains(xml.attribute("state"))
                && !xml.attribute("id").isEmpty()) {

            visibleSheets.add(new Sheet(
                    StringUtils.left(xml.attribute("name"), NAME_CHARS), relations.withId(xml.attribute("id"))));
        }
        if (visibleSheets.size() > Limits.XLSX_SHEETS) {
            throw Refusals.workbookTooLarge("has more than " + Limits.XLSX_SHEETS + " visible sheets");
        }
    }

    List<Sheet> visibleSheets() {
        return visibleSheets;
    }

    boolean countsFrom1904() {
        return countsFrom1904;
    }

    Xml open(Sheet sheet) {
        return archive.open(sheet.part());
    }

    Xml sharedStrings() {
        return openOrEmpty("sharedStrings");
    }

    Xml styles() {
        return openOrEmpty("styles");
    }

    private Xml openOrEmpty(String kind) {
        return relations
                .ofKind(kind)
                .filter(archive::has)
                .map(archive::open)
                .orElseGet(() -> new Xml(new ByteArrayInputStream("<none/>".getBytes(UTF_8))));
    }
}

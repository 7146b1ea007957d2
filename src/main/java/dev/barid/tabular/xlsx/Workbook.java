package dev.barid.tabular.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.barid.infra.input.Problem;
import dev.barid.tabular.model.TableLimits;
import dev.barid.tabular.model.TableProblems;
import dev.barid.tabular.xlsx.format.DateSystem;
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
    private final Relationships relationships;
    private final List<Sheet> visibleSheets = new ArrayList<>();
    private boolean countsFrom1904;

    Workbook(XlsxArchive archive) {
        refuseOtherArchives(archive);
        String main = new Relationships(archive, "").ofKind("officeDocument").orElseThrow(Workbook::notAWorkbook);
        this.archive = archive;
        try (XmlCursor xml = archive.open(main)) {
            if (!xml.nextElement() || !xml.is("workbook")) {
                throw notAWorkbook();
            }
            this.relationships = new Relationships(archive, main);
            while (xml.nextElement()) {
                readElement(xml);
            }
        }
    }

    private static void refuseOtherArchives(XlsxArchive archive) {
        if (archive.has("mimetype")) {
            throw TableProblems.wrongFormat("an OpenDocument file, such as .ods");
        }
        if (archive.has("xl/workbook.bin")) {
            throw TableProblems.wrongFormat("a binary .xlsb workbook");
        }
        if (!archive.has("_rels/.rels")) {
            throw notAWorkbook();
        }
    }

    private static Problem notAWorkbook() {
        return TableProblems.wrongFormat("a zip archive or an Office document, but not a workbook");
    }

    private void readElement(XmlCursor xml) {
        if (xml.is("workbookPr")) {
            countsFrom1904 |= Set.of("1", "true").contains(xml.attribute("date1904"));
        } else if (xml.is("sheet")
                && Set.of("", "visible").contains(xml.attribute("state"))
                && !xml.attribute("id").isEmpty()) {
            String name = StringUtils.left(xml.attribute("name"), NAME_CHARS);
            visibleSheets.add(new Sheet(name, relationships.withId(xml.attribute("id"))));
        }
        if (visibleSheets.size() > TableLimits.XLSX_SHEETS) {
            throw TableProblems.workbookTooLarge("has more than " + TableLimits.XLSX_SHEETS + " visible sheets");
        }
    }

    List<Sheet> visibleSheets() {
        return visibleSheets;
    }

    DateSystem dateSystem() {
        return countsFrom1904 ? DateSystem.FROM_1904 : DateSystem.FROM_1900;
    }

    XmlCursor open(Sheet sheet) {
        return archive.open(sheet.part());
    }

    /** Opens a part that a workbook may lack, such as its styles. */
    XmlCursor openOrEmpty(String kind) {
        return relationships
                .ofKind(kind)
                .filter(archive::has)
                .map(archive::open)
                .orElseGet(() -> new XmlCursor(new ByteArrayInputStream("<none/>".getBytes(UTF_8))));
    }
}

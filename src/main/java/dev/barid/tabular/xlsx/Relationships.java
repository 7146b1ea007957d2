package dev.barid.tabular.xlsx;

import dev.barid.tabular.model.TableLimits;
import dev.barid.tabular.model.TableProblems;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.io.FilenameUtils;

/** The links from one part of a workbook to others, as its {@code .rels} file lists them. */
final class Relationships {
    private static final int PATH_CHARS = 500;

    private final Map<String, String> partById = new HashMap<>();
    private final Map<String, String> partByKind = new HashMap<>();

    /** @param source empty for the archive itself */
    Relationships(XlsxArchive archive, String source) {
        String folder = source.substring(0, source.lastIndexOf('/') + 1);
        try (XmlCursor xml = archive.open(folder + "_rels/" + source.substring(folder.length()) + ".rels")) {
            for (int count = 0; count <= TableLimits.XLSX_PARTS && xml.nextElement(); count++) {
                String id = xml.attribute("Id");
                String type = xml.attribute("Type");
                String target = xml.attribute("Target");
                if (xml.is("Relationship") && id.length() + type.length() + target.length() <= PATH_CHARS) {
                    String part = resolve(folder, target);
                    partById.put(id, part);
                    partByKind.putIfAbsent(type.substring(type.lastIndexOf('/') + 1), part);
                }
            }
        }
    }

    private static String resolve(String folder, String target) {
        String path = target.startsWith("/") ? target.substring(1) : folder + target;
        return Objects.requireNonNullElse(FilenameUtils.normalize(path, /* unixSeparator= */ true), "");
    }

    String withId(String id) {
        return Optional.ofNullable(partById.get(id)).orElseThrow(TableProblems::damagedWorkbook);
    }

    /** @param kind the last word of the link's type, which strict and transitional workbooks share */
    Optional<String> ofKind(String kind) {
        return Optional.ofNullable(partByKind.get(kind));
    }
}

package dev.barid.tabular.xlsx;

import dev.barid.tabular.model.TableLimits;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a string in a workbook, whatever fonts its runs have. */
final class RichText {
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private RichText() {}

    /** Reads to the end of the current element. */
    static String read(XmlCursor xml) {
        String text = "";
        for (int string = xml.depth(); xml.nextElementWithin(string); ) {
            if (xml.is("rPh")) {
                // A phonetic run says how to pronounce the text, and is no part of it.
                xml.text();
            } else if (xml.is("t") && text.length() <= TableLimits.CELL_CHARS) {
                text = text.isEmpty() ? xml.text() : text.concat(xml.text());
            }
        }
        return unescape(text);
    }

    /** Excel writes a control character as {@code _x000D_}. An overlong text stays as it is, over the limit. */
    static String unescape(String text) {
        if (text.length() > TableLimits.CELL_CHARS) {
            return text;
        }
        return (text.contains("_x") ? ESCAPE.matcher(text).replaceAll(RichText::characterOf) : text)
                .replace("\r\n", "\n");
    }

    private static String characterOf(MatchResult escape) {
        return Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16)));
    }
}

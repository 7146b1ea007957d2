package dev.barid.simulator.core.message;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Counts the SMS segments that a text takes. */
public final class SegmentCounter {
    private static final String TWO_SEPTETS = "\f^{}\\[]~€|";
    private static final String ONE_SEPTET_BEYOND_PRINTABLE_ASCII = "\n\r¡£¤¥§¿ÄÅÆÇÉÑÖØÜßàäåæèéìñòöøùüΓΔΘΛΞΠΣΦΨΩ";

    private SegmentCounter() {}

    public static int count(String text) {
        boolean gsm7 = text.codePoints().allMatch(character -> septets(character) > 0);
        return gsm7 ? pack(text, SegmentCounter::septets, 160, 153) : pack(text, Character::charCount, 70, 67);
    }

    /** Zero for a character that GSM-7 lacks. */
    private static int septets(int character) {
        if (TWO_SEPTETS.indexOf(character) >= 0) {
            return 2;
        }
        boolean ascii = character >= ' ' && character <= '~' && character != '`';
        return ascii || ONE_SEPTET_BEYOND_PRINTABLE_ASCII.indexOf(character) >= 0 ? 1 : 0;
    }

    /** Fills the segments one by one, because a character never straddles two of them. */
    private static int pack(String text, IntUnaryOperator widthOf, int roomAlone, int roomAmongSeveral) {
        int[] widths = text.codePoints().map(widthOf).toArray();
        if (Arrays.stream(widths).sum() <= roomAlone) {
            return 1;
        }
        int segments = 1;
        int used = 0;
        for (int width : widths) {
            if (used + width > roomAmongSeveral) {
                segments++;
                used = 0;
            }
            used += width;
        }
        return segments;
    }
}

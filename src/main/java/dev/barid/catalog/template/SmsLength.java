package dev.barid.catalog.template;

import java.util.stream.IntStream;

/** How many segments a text is sent and billed as, by 3GPP TS 23.038. */
public record SmsLength(Encoding encoding, int segments) {
    private static final String BASIC = "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?"
            + "¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà";
    private static final String ESCAPED = "\f^{}\\[~]|€";

    public enum Encoding {
        GSM7(160, 153),
        /** One character outside the GSM alphabet, such as a curly quote, switches the whole text to UCS-2. */
        UCS2(70, 67);

        private final int singleSegment;
        private final int multiSegment;

        Encoding(int singleSegment, int multiSegment) {
            this.singleSegment = singleSegment;
            this.multiSegment = multiSegment;
        }
    }

    public static SmsLength of(String text) {
        boolean gsm = text.chars().allMatch(unit -> BASIC.indexOf(unit) >= 0 || ESCAPED.indexOf(unit) >= 0);
        Encoding encoding = gsm ? Encoding.GSM7 : Encoding.UCS2;
        int[] widths = text.codePoints()
                .map(point -> gsm && ESCAPED.indexOf(point) >= 0 ? 2 : Character.charCount(point))
                .toArray();
        int perSegment =
                IntStream.of(widths).sum() <= encoding.singleSegment ? encoding.singleSegment : encoding.multiSegment;
        int segments = 1;
        int used = 0;
        // A character of two units is never split.
        for (int width : widths) {
            if (used + width > perSegment) {
                segments++;
                used = 0;
            }
            used += width;
        }
        return new SmsLength(encoding, segments);
    }
}

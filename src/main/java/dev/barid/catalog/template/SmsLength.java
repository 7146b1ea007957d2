package dev.barid.catalog.template;

/** How many segments a text is sent and billed as, by 3GPP TS 23.038. */
public record SmsLength(Encoding encoding, int segments) {
    private static final String BASIC = "@£$¥èéùìòÇ\nØø\rÅåΔ_ΦΓΛΩΠΨΣΘΞÆæßÉ !\"#¤%&'()*+,-./0123456789:;<=>?"
            + "¡ABCDEFGHIJKLMNOPQRSTUVWXYZÄÖÑÜ§¿abcdefghijklmnopqrstuvwxyzäöñüà";
    private static final String ESCAPED = "\f^{}\\[~]|€";

    /** The units that each character takes in the GSM alphabet, or 0 if it is not in it. */
    private static final byte[] GSM_WIDTHS = new byte['€' + 1];

    static {
        BASIC.chars().forEach(character -> GSM_WIDTHS[character] = 1);
        ESCAPED.chars().forEach(character -> GSM_WIDTHS[character] = 2);
    }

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
        Encoding encoding = encodingOf(text);
        int units = 0;
        int segments = 1;
        int used = 0;
        for (int at = 0; at < text.length(); ) {
            int point = text.codePointAt(at);
            int width = encoding == Encoding.GSM7 ? GSM_WIDTHS[point] : Character.charCount(point);
            // A character of two units is never split.
            if (used + width > encoding.multiSegment) {
                segments++;
                used = 0;
            }
            used += width;
            units += width;
            at += Character.charCount(point);
        }
        return new SmsLength(encoding, units <= encoding.singleSegment ? 1 : segments);
    }

    private static Encoding encodingOf(String text) {
        for (int at = 0; at < text.length(); at++) {
            char character = text.charAt(at);
            if (character >= GSM_WIDTHS.length || GSM_WIDTHS[character] == 0) {
                return Encoding.UCS2;
            }
        }
        return Encoding.GSM7;
    }
}

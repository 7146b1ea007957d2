package dev.barid.infra.address;

import java.text.Normalizer;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Removes the invisible characters and typographic dashes and quotes that come with a pasted address or number. */
public final class PastedText {
    private static final Pattern INVISIBLE = Pattern.compile("\\p{Cf}");
    private static final Pattern DASH = Pattern.compile("[\\p{Pd}\u2212]");

    private PastedText() {}

    public static String clean(String text) {
        if (StringUtils.isAsciiPrintable(text)) {
            return text.strip();
        }
        String plain = Normalizer.normalize(text, Normalizer.Form.NFKC).replace('’', '\'');
        return DASH.matcher(INVISIBLE.matcher(plain).replaceAll(""))
                .replaceAll("-")
                .strip();
    }
}

package dev.barid.tabular.xlsx.format;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * One of the parts, between semicolons, of a number format (ECMA-376, part 1, 18.8.31). Colours and padding are left
 * out, as a message has no use for them.
 *
 * @param tokens the codes as they are written, and the literals as they are shown
 * @param shape one character for each token: the first of a code in lower case, or {@link #LITERAL}. The shape of
 *     {@code "£"#,##0.00} is {@code "#,##0.00}
 * @param condition such as {@code [>=1000]}, if the section has one
 */
record FormatSection(
        List<String> tokens, String shape, @Nullable DoublePredicate condition) {
    static final char LITERAL = '"';

    private static final Pattern TOKEN =
            Pattern.compile("(?is)\"[^\"]*\"|\\[[^]]*]|[\\\\_*].|General|AM/PM|A/P|E[-+]|y+|m+|d+|h+|s+|.");
    private static final Pattern CONDITION =
            Pattern.compile("\\[(<[=>]?|>=?|=) *(-?\\d*\\.?\\d+(?:[eE][-+]?\\d+)?) *]");
    private static final Pattern CURRENCY = Pattern.compile("\\[\\$([^-\\]]+).*");
    private static final Pattern CODE =
            Pattern.compile("(?i)General|AM/PM|A/P|E[-+]|[ymdhs]+|\\[(h+|m+|s+)]|[\\d#?.,%/@]");

    /** Tokens are interned, as a workbook may have 5,000 formats of 255 tokens each. */
    static List<FormatSection> parse(String format) {
        var sections = new ArrayList<FormatSection>();
        var tokens = new ArrayList<String>();
        var shape = new StringBuilder();
        DoublePredicate condition = null;
        for (MatchResult match : TOKEN.matcher(format).results().toList()) {
            String token = match.group();
            Matcher comparison = CONDITION.matcher(token);
            if (token.equals(";")) {
                sections.add(new FormatSection(List.copyOf(tokens), shape.toString(), condition));
                tokens.clear();
                shape.setLength(0);
                condition = null;
            } else if (comparison.matches()) {
                condition = conditionOf(comparison.group(1), Double.parseDouble(comparison.group(2)));
            } else if (CODE.matcher(token).matches()) {
                tokens.add(token.intern());
                shape.append(token.toLowerCase(Locale.ROOT).charAt(0));
            } else if (!literalOf(token).isEmpty()) {
                tokens.add(literalOf(token).intern());
                shape.append(LITERAL);
            }
        }
        sections.add(new FormatSection(tokens, shape.toString(), condition));
        return sections;
    }

    boolean showsNumber() {
        return StringUtils.containsAny(shape, '0', '#', '?', 'g');
    }

    private static DoublePredicate conditionOf(String operator, double limit) {
        return value -> operator.contains(value < limit ? "<" : value > limit ? ">" : "=");
    }

    private static String literalOf(String token) {
        Matcher currency = CURRENCY.matcher(token);
        return switch (token.charAt(0)) {
            case '"' -> token.replace("\"", "");
            case '\\' -> token.substring(1);
            case '[' -> currency.matches() ? currency.group(1) : "";
            case '_', '*' -> "";
            default -> token;
        };
    }
}

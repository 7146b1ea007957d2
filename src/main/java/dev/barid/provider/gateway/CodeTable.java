package dev.barid.provider.gateway;

import dev.barid.infra.input.Field;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.support.ErrorCodes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a gateway's codes or HTTP statuses mean: an acceptance, or an {@link ErrorClass}. */
record CodeTable(Set<String> accepted, ErrorCodes errors) {
    private static final String ACCEPTED = "accepted";

    /** A short word with no long number in it, and so neither an address nor the gateway's prose. */
    private static final Pattern SAFE_CODE = Pattern.compile("(?!.*\\d{7})[\\w.-]{1,40}");

    /** @param allowsAccepted whether a code may mean {@code accepted} */
    static CodeTable read(Field table, Function<String, ?> checkKey, boolean allowsAccepted) {
        List<String> names = Stream.concat(
                        ErrorCodes.BY_NAME.keySet().stream(), allowsAccepted ? Stream.of(ACCEPTED) : Stream.empty())
                .toList();
        var accepted = new HashSet<String>();
        ErrorCodes errors = ErrorCodes.NONE;
        for (Field row : table.entries()) {
            row.parseName(checkKey);
            errors = errors.withRow(row, names);
            if (row.node().stringValue("").equals(ACCEPTED)) {
                accepted.add(row.name());
            }
        }
        return new CodeTable(accepted, errors);
    }

    boolean lists(String code) {
        return accepted.contains(code) || errors.find(code).isPresent();
    }

    /** The code if it is safe to store in the clear and show to callers, or else {@code unlisted}. */
    String displayCode(String code) {
        return errors.find(code).isPresent() ? code : sanitise(code);
    }

    static String sanitise(String code) {
        return SAFE_CODE.matcher(code).matches() ? code : "unlisted";
    }
}

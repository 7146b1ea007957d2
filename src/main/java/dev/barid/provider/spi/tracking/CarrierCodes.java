package dev.barid.provider.spi.tracking;

import static java.util.stream.Collectors.joining;

import dev.barid.infra.input.BadValue;
import dev.barid.tabular.model.Column;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One provider's codes for carriers, and the names that people use for them. */
public final class CarrierCodes {
    private final Map<String, String> codeByPlainName = new HashMap<>();
    private final Map<String, String> nameByCode = new HashMap<>();
    private final Pattern ownCode;

    /**
     * @param codes by name. If a code has several names, the first is shown
     * @param ownCode the form of the provider's codes, which are accepted whether or not they are listed
     */
    public CarrierCodes(List<Map.Entry<String, String>> codes, Pattern ownCode) {
        this.ownCode = ownCode;
        codes.forEach(entry -> {
            if (codeByPlainName.putIfAbsent(Column.normalize(entry.getKey()), entry.getValue()) == null) {
                nameByCode.putIfAbsent(entry.getValue(), entry.getKey());
            }
        });
    }

    /** Reads pairs such as {@code usps=21051 ups=100002}, for {@link TrackingProvider#carriers()}. */
    public static List<Map.Entry<String, String>> parseTable(String table) {
        return Stream.of(table.strip().split("\\s+"))
                .map(pair -> pair.split("=", 2))
                .map(pair -> Map.entry(pair[0], pair[1]))
                .toList();
    }

    /** @throws BadValue unless the text is a known name, in any case and spacing, or has the form of a code */
    public String codeOf(String typed) {
        String name = Column.normalize(typed);
        String code = codeByPlainName.getOrDefault(name, typed.strip().toLowerCase(Locale.ROOT));
        if (isName(typed) || ownCode.matcher(code).matches()) {
            return code;
        }
        String alike = nameByCode.values().stream()
                .filter(known -> known.startsWith(name + "-"))
                .sorted()
                .collect(joining(", "));
        String reason = alike.isEmpty()
                ? "is not a known carrier: give the provider's code"
                : "could be any of " + alike + ": name one";
        throw new BadValue(reason + ", or leave it out to have it detected");
    }

    public boolean isName(String typed) {
        return codeByPlainName.containsKey(Column.normalize(typed));
    }

    /** Returns the code itself if it has no name. */
    public String nameOf(String code) {
        return nameByCode.getOrDefault(code, code);
    }
}

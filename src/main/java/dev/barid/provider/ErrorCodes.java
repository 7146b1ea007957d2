package dev.barid.provider;

import dev.barid.platform.Names;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A vendor's table of error codes. Vendors renumber causes, so an account's {@code error_codes} overrides it. */
public record ErrorCodes(Map<String, Verdict> verdicts) {
    /** The meanings that a file can give a code. */
    public static final Map<String, Verdict> BY_NAME = Stream.<Verdict>concat(
                    Stream.of(Refusal.values()), EnumSet.complementOf(EnumSet.of(Failure.WITHHELD)).stream())
            .collect(Collectors.toUnmodifiableMap(verdict -> Names.of((Enum<?>) verdict), verdict -> verdict));

    public static ErrorCodes of(Map<Verdict, List<Integer>> codesByVerdict) {
        var verdicts = new HashMap<String, Verdict>();
        codesByVerdict.forEach((verdict, codes) -> codes.forEach(code -> verdicts.put(code.toString(), verdict)));
        return new ErrorCodes(verdicts);
    }

    public ErrorCodes overriddenBy(Field overrides) {
        var merged = new HashMap<>(verdicts);
        for (Field override : overrides.entries()) {
            override.required()
                    .optional(Values.oneOf(BY_NAME.keySet()))
                    .ifPresent(name -> merged.put(override.name(), BY_NAME.get(name)));
        }
        return new ErrorCodes(merged);
    }

    public Optional<Verdict> find(@Nullable String code) {
        return Optional.ofNullable(code).map(verdicts::get);
    }

    /** A code that is not listed is no proof against the address. */
    public Refusal inReceipt(@Nullable String code) {
        return find(code).orElse(Refusal.REJECTED).inReceipt();
    }
}

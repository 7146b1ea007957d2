package dev.barid.provider.support;

import dev.barid.infra.EnumNames;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.Refusal;
import java.util.Collection;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A provider's table of error codes. Providers renumber them, so an account's {@code error_codes} overrides it. */
public record ErrorCodes(Map<String, ErrorClass> classesByCode, Map<String, Explanation> explanations) {
    /** The classes that an account's file can give a code. */
    public static final Map<String, ErrorClass> BY_NAME = Stream.<ErrorClass>concat(
                    Stream.of(Refusal.values()), EnumSet.complementOf(EnumSet.of(Failure.WITHHELD)).stream())
            .collect(Collectors.toUnmodifiableMap(
                    errorClass -> EnumNames.of((Enum<?>) errorClass), errorClass -> errorClass));

    public static final ErrorCodes NONE = new ErrorCodes(Map.of(), Map.of());

    /** @param text see {@link Explanation} */
    public ErrorCodes with(ErrorClass errorClass, Object code, String text) {
        return with(errorClass, code, text, null);
    }

    public ErrorCodes with(ErrorClass errorClass, Object code, String text, @Nullable String nextStep) {
        var merged = new HashMap<>(classesByCode);
        merged.put(code.toString(), errorClass);
        return new ErrorCodes(merged, explanations).explaining(code, text, nextStep);
    }

    /** For a code whose class follows from more than the code, such as the reply's status. */
    public ErrorCodes explaining(Object code, String text) {
        return explaining(code, text, null);
    }

    public ErrorCodes explaining(Object code, String text, @Nullable String nextStep) {
        var merged = new HashMap<>(explanations);
        merged.put(code.toString(), new Explanation(text, nextStep));
        return new ErrorCodes(classesByCode, merged);
    }

    public ErrorCodes overriddenBy(Field overrides) {
        ErrorCodes merged = this;
        for (Field row : overrides.entries()) {
            merged = merged.withRow(row, BY_NAME.keySet());
        }
        return merged;
    }

    /**
     * Reads a row of an account's file, which is the name of a class, or {@code {means:, text:, next_step:}}.
     *
     * @param names what a code may mean. A name that is no class adds nothing
     */
    public ErrorCodes withRow(Field row, Collection<String> names) {
        boolean isExplained = row.node().isObject();
        Optional<ErrorClass> errorClass = (isExplained ? row.at("means") : row.required())
                .optional(Parsers.oneOf(isExplained ? BY_NAME.keySet() : names))
                .map(BY_NAME::get);
        var merged = new HashMap<>(classesByCode);
        errorClass.ifPresent(found -> merged.put(row.name(), found));
        var classed = new ErrorCodes(merged, explanations);
        if (!isExplained) {
            return classed;
        }
        String text = row.at("text").text(Parsers::nonBlank);
        String nextStep = row.at("next_step").orNull(Parsers::nonBlank);
        row.rejectUnknownKeys();
        return classed.explaining(row.name(), text, nextStep);
    }

    public Optional<Explanation> explain(String code) {
        return Optional.ofNullable(explanations.get(code)).or(() -> find(code).map(Explanation::of));
    }

    public Optional<ErrorClass> find(@Nullable String code) {
        return Optional.ofNullable(code).map(classesByCode::get);
    }

    /** An unlisted code is {@code REJECTED}, as it proves nothing about the address. */
    public Refusal receiptRefusal(@Nullable String code) {
        return find(code).orElse(Refusal.REJECTED).asReceiptRefusal();
    }
}

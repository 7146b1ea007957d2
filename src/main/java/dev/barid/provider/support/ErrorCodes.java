package dev.barid.provider.support;

import dev.barid.infra.EnumNames;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.spi.Explanation;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.Refusal;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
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

    public ErrorCodes with(ErrorClass errorClass, int... codes) {
        var merged = new HashMap<>(classesByCode);
        IntStream.of(codes).forEach(code -> merged.put(Integer.toString(code), errorClass));
        return new ErrorCodes(merged, explanations);
    }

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
        var merged = new HashMap<>(classesByCode);
        for (Field override : overrides.entries()) {
            override.required()
                    .optional(Parsers.oneOf(BY_NAME.keySet()))
                    .ifPresent(name -> merged.put(override.name(), BY_NAME.get(name)));
        }
        return new ErrorCodes(merged, explanations);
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

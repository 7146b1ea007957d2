package dev.barid.infra;

import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Enum constants as users write them: {@code OPTED_OUT} is {@code opted_out}. */
public final class EnumNames {
    /** Each delivery needs a dozen names. */
    private static final Map<Enum<?>, String> NAMES = new ConcurrentHashMap<>();

    private EnumNames() {}

    public static String of(Enum<?> constant) {
        String name = NAMES.get(constant);
        return name != null
                ? name
                : NAMES.computeIfAbsent(constant, any -> constant.name().toLowerCase(Locale.ROOT));
    }

    public static @Nullable String ofNullable(@Nullable Enum<?> constant) {
        return constant == null ? null : of(constant);
    }

    public static <E extends Enum<E>> E parse(Class<E> type, String name) {
        return Enum.valueOf(type, name.toUpperCase(Locale.ROOT));
    }
}

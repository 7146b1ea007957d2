package dev.barid.catalog.template;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A template and its parameters do not make a sendable message. The reason never quotes a parameter's value. */
public final class RenderFailure extends RuntimeException {
    private final @Nullable String param;

    public RenderFailure(String reason) {
        this(reason, null);
    }

    RenderFailure(String reason, @Nullable String param) {
        super(reason, null, false, false);
        this.param = param;
    }

    /** The parameter most likely at fault. */
    public Optional<String> param() {
        return Optional.ofNullable(param);
    }

    public String reason() {
        return requireNonNull(getMessage());
    }
}

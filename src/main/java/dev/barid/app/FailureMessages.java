package dev.barid.app;

import dev.barid.infra.Disk;
import dev.barid.infra.StartupException;
import java.nio.file.FileSystemException;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.NestedExceptionUtils;

/** Finds the one sentence in what Spring threw. */
public final class FailureMessages {
    private FailureMessages() {}

    static StartupException toCannotStart(Throwable failure) {
        return toCannotStart("The hub could not start", failure);
    }

    /** @param otherwise introduces a failure that has no sentence of its own */
    public static StartupException toCannotStart(String otherwise, Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .flatMap(cause -> explain(cause).stream())
                .findFirst()
                .map(StartupException::new)
                .orElseGet(() ->
                        new StartupException(otherwise + ": " + NestedExceptionUtils.getMostSpecificCause(failure)));
    }

    private static Optional<String> explain(Throwable cause) {
        if (cause instanceof StartupException) {
            return Optional.ofNullable(cause.getMessage());
        }
        if (cause instanceof PortInUseException taken) {
            return Optional.of("Port " + taken.getPort()
                    + " is in use. Set server.port or management.server.port in application.yaml.");
        }
        if (cause instanceof org.springframework.boot.context.properties.bind.BindException bad) {
            return Optional.of("The setting " + bad.getName() + ": "
                    + NestedExceptionUtils.getMostSpecificCause(bad).getMessage());
        }
        if (cause instanceof FileSystemException disk) {
            return Optional.of(Disk.describe(disk));
        }
        return cause instanceof SQLException
                ? Optional.of("The database cannot be used: " + cause.getMessage())
                : Optional.empty();
    }
}

package dev.barid.cli;

import dev.barid.platform.CannotStart;
import java.sql.SQLException;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.springframework.boot.web.server.PortInUseException;
import org.springframework.core.NestedExceptionUtils;

/** Finds, in what Spring threw, the failures that one sentence explains. */
final class StartFailures {
    private StartFailures() {}

    static Optional<CannotStart> inPlainWords(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .flatMap(cause -> explain(cause).stream())
                .findFirst()
                .map(CannotStart::new);
    }

    private static Optional<String> explain(Throwable cause) {
        if (cause instanceof CannotStart) {
            return Optional.ofNullable(cause.getMessage());
        }
        if (cause instanceof PortInUseException taken) {
            return Optional.of("Port " + taken.getPort()
                    + " is in use. Set server.port or management.server.port in application.yaml.");
        }
        if (cause instanceof org.springframework.boot.context.properties.bind.BindException bad) {
            return Optional.of("application.yaml: " + bad.getName() + ": "
                    + NestedExceptionUtils.getMostSpecificCause(bad).getMessage());
        }
        return cause instanceof SQLException
                ? Optional.of("The database cannot be used: " + cause.getMessage())
                : Optional.empty();
    }
}

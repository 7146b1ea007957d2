package dev.barid.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.infra.Home;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.stream.Stream;

/** A command that was run on a home, in this process. */
public record CommandResult(int exitCode, String printed) {
    public static CommandResult run(Home home, Object... arguments) {
        var printed = new StringWriter();
        int code = Barid.commandLine()
                .setOut(new PrintWriter(printed))
                .setErr(new PrintWriter(printed, true))
                .execute(Stream.concat(Stream.of(arguments), Stream.of("--home", home.root()))
                        .map(Object::toString)
                        .toArray(String[]::new));
        return new CommandResult(code, printed.toString());
    }

    @CanIgnoreReturnValue
    public String succeeded() {
        assertThat(exitCode).as(printed).isZero();
        return printed;
    }

    void refused(String why) {
        assertThat(printed).contains(why).hasLineCount(1);
        assertThat(exitCode).isOne();
    }
}

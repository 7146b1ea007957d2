package dev.barid.testing;

import static dev.barid.testing.Eventually.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** {@code target/barid.jar} as a process of its own. */
public final class BaridProcess implements AutoCloseable {
    private final Process process;
    private final Path output;

    public BaridProcess(Map<String, String> variables, String... arguments) throws IOException {
        this(variables, jarWith(arguments));
    }

    /** Stops at the first command that fails. */
    public static BaridProcess inShell(Map<String, String> variables, String script) throws IOException {
        // Without a last line, the shell would become its last command.
        return new BaridProcess(variables, List.of("bash", "-ec", script + "\nexit"));
    }

    /** For another jar, or another main class. */
    public static BaridProcess java(Map<String, String> variables, String... arguments) throws IOException {
        return new BaridProcess(variables, javaWith(arguments));
    }

    private static List<String> jarWith(String... arguments) {
        List<String> command =
                javaWith("-jar", Path.of("target/barid.jar").toAbsolutePath().toString());
        command.addAll(List.of(arguments));
        return command;
    }

    private static List<String> javaWith(String... arguments) {
        var command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-Dsun.misc.unsafe.memory.access=allow"));
        command.addAll(List.of(arguments));
        return command;
    }

    private BaridProcess(Map<String, String> variables, List<String> command) throws IOException {
        this.output = Files.createTempFile("barid-output", ".txt");
        var builder = new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(output.toFile());
        builder.environment().putAll(variables);
        this.process = builder.start();
    }

    public String output() {
        return org.assertj.core.util.Files.contentOf(output.toFile(), UTF_8);
    }

    @com.google.errorprone.annotations.CanIgnoreReturnValue
    public BaridProcess await(String text) {
        eventually(() -> assertThat(output().contains(text) || !process.isAlive())
                .as(this::output)
                .isTrue());
        assertThat(output()).contains(text);
        return this;
    }

    public int exitCode() {
        return process.onExit().orTimeout(2, TimeUnit.MINUTES).join().exitValue();
    }

    /** {@code kill -9}. */
    public void kill() {
        process.destroyForcibly();
        exitCode();
    }

    /** Such as STOP, which freezes it, and CONT. */
    public void signal(String name) throws IOException {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .onExit()
                        .join()
                        .exitValue())
                .isZero();
    }

    /** SIGTERM. */
    public void stop() {
        process.destroy();
        exitCode();
    }

    @Override
    public void close() throws IOException {
        // A shell passes no signal on, and ends when what it started has.
        if (process.info().command().orElse("").endsWith("/bash")) {
            process.children().forEach(ProcessHandle::destroy);
            exitCode();
        }
        stop();
        Files.deleteIfExists(output);
    }
}

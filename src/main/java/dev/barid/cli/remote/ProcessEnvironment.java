package dev.barid.cli.remote;

import java.io.Console;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** A command's variables, standard input and terminal, which tests replace. */
record ProcessEnvironment(Map<String, String> variables, InputStream input, boolean isTerminal) {
    static ProcessEnvironment ofThisProcess() {
        return new ProcessEnvironment(System.getenv(), System.in, hasTerminal());
    }

    /** Some Java releases have a console in a pipe too, and only those have {@code isTerminal}. */
    @SuppressWarnings("SystemConsoleNull")
    private static boolean hasTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException older) {
            return true;
        }
    }

    Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
    }

    /** Prompts without an echo. Returns nothing if there is no terminal. */
    Optional<String> askSecret(String what) {
        return Optional.ofNullable(isTerminal ? System.console() : null)
                .map(console -> console.readPassword("%s: ", what))
                .map(String::new);
    }

    /** A dash is the standard input. */
    InputStream open(Path file) {
        if (file.toString().equals("-")) {
            return input;
        }
        if (Files.isDirectory(file)) {
            throw CommandFailure.usage(file + " is a folder, not a file.");
        }
        try {
            return Files.newInputStream(file);
        } catch (IOException e) {
            throw cannotRead(file, e);
        }
    }

    byte[] read(Path file) {
        try (InputStream in = open(file)) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw cannotRead(file, e);
        }
    }

    static CommandFailure cannotRead(Path file, IOException cause) {
        return CommandFailure.usage(
                cause instanceof NoSuchFileException ? "There is no file " + file + "." : "Cannot read " + file + ".");
    }
}

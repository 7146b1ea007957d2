package dev.barid.cli;

import static java.util.Objects.requireNonNull;

import java.io.PrintWriter;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command that runs in this process, and prints to the standard output. */
public abstract class Subcommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    public final void print(String text) {
        PrintWriter out = requireNonNull(spec).commandLine().getOut();
        out.println(text);
        out.flush();
    }
}

package dev.barid.app.home;

import dev.barid.infra.Home;
import java.nio.file.Files;
import java.util.function.Function;

/** Tells a home from any other folder, for every command that takes one. */
public final class HomeFolder {
    private HomeFolder() {}

    /** A home that lacks only its settings or its catalog passes, so that reading it names what is missing. */
    public static void requireHome(Home home, Function<String, RuntimeException> failure) {
        if (!Files.exists(home.settingsFile()) && !Files.exists(home.catalog())) {
            throw failure.apply(home.root() + " holds no home. Name one with --home, or write one with `barid init`.");
        }
    }

    /** For a folder that the user did not name: any Spring project has an {@code application.yaml}. */
    public static boolean isComplete(Home home) {
        return Files.exists(home.settingsFile()) && Files.isDirectory(home.catalog());
    }
}

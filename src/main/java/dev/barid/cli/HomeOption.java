package dev.barid.cli;

import dev.barid.infra.Home;
import java.nio.file.Path;
import picocli.CommandLine.Option;

final class HomeOption {
    @Option(names = "--home", paramLabel = "DIR", description = "The home. Default: the current folder.")
    Path folder = Path.of("");

    Home home() {
        return new Home(folder);
    }
}

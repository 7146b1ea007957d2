package dev.barid.cli;

import java.time.Clock;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "serve", description = "Runs the hub.")
final class ServeCommand extends Subcommand {
    @Mixin
    HomeOption option = new HomeOption();

    @Override
    public Integer call() throws InterruptedException {
        Hub hub = Hub.start(option.home(), System.getenv(), Clock.systemUTC());
        Barid.closeAtExit(hub);
        LoggerFactory.getLogger(ServeCommand.class)
                .info("Barid is ready: API on {}, operators on {}", hub.url(), hub.managementUrl());
        return Barid.runUntilStopped();
    }
}

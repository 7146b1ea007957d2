package dev.barid.cli;

import dev.barid.account.health.HubPause;
import dev.barid.app.Hub;
import java.time.Clock;
import java.util.HashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Runs the hub.")
final class ServeCommand extends Subcommand {
    @Mixin
    HomeOption option = new HomeOption();

    @Option(
            names = "--paused",
            description = "Accepts work and sends nothing, on every node and through restarts, until an admin resumes."
                    + " For the first start on a restored outside database.")
    boolean paused;

    @Override
    public Integer call() throws InterruptedException {
        var variables = new HashMap<>(System.getenv());
        if (paused) {
            variables.put(HubPause.AT_START, "true");
        }
        Hub hub = Hub.start(option.home(), variables, Clock.systemUTC());
        Barid.closeAtExit(hub);
        Logger log = LoggerFactory.getLogger(ServeCommand.class);
        log.info("Barid is ready: API on {}, operators on {}", hub.url(), hub.managementUrl());
        hub.bean(HubPause.class)
                .current()
                .ifPresent(pause -> log.warn(
                        "Barid is PAUSED and sends nothing ({}). To resume: curl -u admin -X POST {}{}",
                        pause.reason(),
                        hub.managementUrl(),
                        HubPause.RESUME_PATH));
        return Barid.runUntilStopped();
    }
}

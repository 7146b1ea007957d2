package dev.barid.upgrade;

import dev.barid.app.Hub;
import dev.barid.infra.Home;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;

/** Runs on a released jar's own classes, as {@code barid serve} would have some days ago. */
public final class HubInThePast {
    private HubInThePast() {}

    public static void main(String[] arguments) throws InterruptedException {
        Clock clock = Clock.offset(Clock.systemUTC(), Duration.ofDays(-Long.parseLong(arguments[1])));
        Hub hub = Hub.start(new Home(Path.of(arguments[0])), System.getenv(), clock);
        Runtime.getRuntime().addShutdownHook(new Thread(hub::close));
        System.out.println("Barid is ready");
        Thread.currentThread().join();
    }
}

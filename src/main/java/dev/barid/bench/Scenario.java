package dev.barid.bench;

import java.util.List;

/**
 * One load test.
 *
 * @param setup the account and tenants that it runs on
 */
public record Scenario(String name, String title, Setup setup, Run run) {
    interface Run {
        List<Figure> on(Rig rig) throws InterruptedException;
    }

    @Override
    public String toString() {
        return name;
    }
}

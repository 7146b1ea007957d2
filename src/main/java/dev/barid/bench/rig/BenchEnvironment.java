package dev.barid.bench.rig;

import dev.barid.bench.measure.ArrivalRecorder;
import dev.barid.cli.client.HubClient;
import dev.barid.simulator.TestSimulator;

/** All that runs during a bench, and is shared by its scenarios. */
public record BenchEnvironment(
        TestSimulator simulator,
        ArrivalRecorder recorder,
        BenchDatabase database,
        HubClient operator,
        ResourceUsage.Gauge usage) {}

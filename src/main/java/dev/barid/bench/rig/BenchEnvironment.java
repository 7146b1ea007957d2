package dev.barid.bench.rig;

import dev.barid.bench.measure.ArrivalRecorder;
import dev.barid.cli.client.HubClient;
import dev.barid.simulator.Simulator;

/** The servers and meters that all scenarios of a bench run share. */
public record BenchEnvironment(
        Simulator simulator,
        ArrivalRecorder recorder,
        BenchDatabase database,
        HubClient operator,
        ResourceUsage.Gauge usage) {}

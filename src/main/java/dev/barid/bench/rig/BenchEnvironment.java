package dev.barid.bench.rig;

import dev.barid.bench.measure.ArrivalRecorder;
import dev.barid.simulator.Simulator;

/** The servers and meters that all scenarios of a bench run share. */
public record BenchEnvironment(
        BenchHome home,
        HubProcess hub,
        BenchDatabase database,
        Simulator simulator,
        ArrivalRecorder recorder,
        ResourceUsage.Gauge usage) {}

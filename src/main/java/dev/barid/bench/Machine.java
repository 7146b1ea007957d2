package dev.barid.bench;

import dev.barid.api.HubClient;
import dev.barid.simulator.Simulator;

/** All that runs during a bench, and is shared by its scenarios. */
record Machine(Simulator simulator, Doorstep doorstep, BenchDatabase database, HubClient operator, Costs.Gauge costs) {}

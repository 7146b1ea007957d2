package dev.barid.faults;

import dev.barid.simulator.core.faults.Faults;
import dev.barid.testing.ShardedDatabase;
import java.io.IOException;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import org.awaitility.Awaitility;

/** What can go wrong. Each breaks one part, holds for a while, and mends it. */
enum Disturbance {
    NODE_KILLED(Part.NODE, true) {
        @Override
        void play(Stage stage) throws Exception {
            stage.node().process().kill();
            stage.hold();
            stage.restartNode();
        }
    },
    NODE_STOPPED(Part.NODE, false) {
        @Override
        void play(Stage stage) throws Exception {
            stage.node().process().stop();
            stage.restartNode();
        }
    },
    NODE_FROZEN(Part.NODE, true) {
        @Override
        void play(Stage stage) throws Exception {
            stage.node().process().signal("STOP");
            try {
                Thread.sleep(LONGEST_LEASE.toMillis());
                stage.hold();
            } finally {
                stage.node().process().signal("CONT");
            }
        }
    },
    BROKERS_KILLED(Part.BROKER, false) {
        @Override
        void play(Stage stage) throws Exception {
            stage.cluster().brokers.killBoth();
            stage.hold();
            stage.cluster().brokers.start();
        }
    },
    BROKER_FAILED_OVER(Part.BROKER, false) {
        @Override
        void play(Stage stage) throws Exception {
            stage.cluster().brokers.failOver();
            stage.hold();
            stage.cluster().brokers.start();
        }
    },
    BROKER_OUT_OF_DISK(Part.BROKER, false) {
        @Override
        void play(Stage stage) throws Exception {
            BrokerPair brokers = stage.cluster().brokers;
            brokers.killBoth();
            brokers.startOutOfDisk();
            Thread.sleep(5_000);
            stage.hold();
            brokers.killBoth();
            brokers.start();
        }
    },
    LANES_WIPED(Part.BROKER, false) {
        @Override
        void play(Stage stage) throws Exception {
            stage.cluster().brokers.killBoth();
            stage.cluster().brokers.wipe();
            stage.cluster().brokers.start();
        }
    },
    DATABASE_KILLED(Part.DATABASE, true) {
        @Override
        void play(Stage stage) throws Exception {
            stage.cluster().postgres.kill();
            Awaitility.await()
                    .atMost(Duration.ofMinutes(1))
                    .ignoreExceptions()
                    .until(() -> stage.cluster()
                            .jdbc
                            .sql("SELECT true")
                            .query(Boolean.class)
                            .single());
        }
    },
    DATABASE_CUT_OFF(Part.DATABASE, true) {
        @Override
        void play(Stage stage) throws Exception {
            stage.cluster().toDatabase.cut();
            stage.hold();
            stage.cluster().toDatabase.mend();
        }
    },
    /** As a dump holds one: nothing newer can be vacuumed, and no table can be altered. */
    TRANSACTION_LEFT_OPEN(Part.DATABASE, false) {
        @Override
        void play(Stage stage) throws Exception {
            try (Connection connection = stage.cluster().database().getConnection();
                    Statement sql = connection.createStatement()) {
                sql.execute(
                        "BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT txid_current(); LOCK delivery, work, parcel IN ACCESS SHARE MODE");
                Thread.sleep(LONGEST_LEASE.toMillis());
                stage.hold();
            }
        }
    },
    /** It crashes, perhaps between the two phases of a commit, and stays out of reach for a while. */
    WORKER_DOWN(Part.WORKERS, false) {
        @Override
        void play(Stage stage) throws Exception {
            ShardedDatabase shards = stage.cluster().shards();
            shards.crashWorker(0);
            shards.cables.get(0).cut();
            stage.hold();
            shards.cables.get(0).mend();
        }
    },
    SHARDS_REBALANCED(Part.WORKERS, false) {
        @Override
        void play(Stage stage) {
            stage.cluster().shards().removeLastWorker();
            stage.cluster().shards().addLastWorker();
        }
    },
    /** A step is not undone, so the nodes that start later meet it too. */
    DATABASE_CLOCK_STEPPED_BACK(Part.CLOCK, false) {
        @Override
        void play(Stage stage) {
            stage.cluster().databaseClock.step(CLOCK_STEP.negated());
        }
    },
    DATABASE_CLOCK_STEPPED_FORWARD(Part.CLOCK, false) {
        @Override
        void play(Stage stage) {
            stage.cluster().databaseClock.step(CLOCK_STEP);
        }
    },
    /** Slower than the hub waits, so that it takes messages and the hub does not hear of it. */
    PROVIDERS_SLOW(Part.PROVIDERS, false) {
        @Override
        void play(Stage stage) throws Exception {
            stage.holdProviders(TestLoad.HEALTHY.withLatency(HubCluster.CALL_TIMEOUT.plusMillis(500)));
        }
    },
    PROVIDERS_DOWN(Part.PROVIDERS, false) {
        @Override
        void play(Stage stage) throws Exception {
            stage.holdProviders(TestLoad.HEALTHY.withServerError(503));
        }
    },
    PROVIDERS_THROTTLING(Part.PROVIDERS, false) {
        @Override
        void play(Stage stage) throws Exception {
            stage.holdProviders(TestLoad.HEALTHY.withThrottledShare(0.3).withRetryAfter("1"));
        }
    },
    WEBHOOK_FLOOD(Part.WEBHOOKS, false) {
        @Override
        void play(Stage stage) throws Exception {
            stage.load().floodWithReceipts(stage.span());
            stage.hold();
        }
    },
    RECEIVER_HANGS(Part.RECEIVER, false) {
        @Override
        void play(Stage stage) throws Exception {
            stage.cluster().receiver.setDeaf(true);
            stage.hold();
            stage.cluster().receiver.setDeaf(false);
            stage.cluster().receiver.hangUp();
        }
    };

    private static final Duration LONGEST_LEASE =
            HubCluster.CALL_TIMEOUT.multipliedBy(2).plusSeconds(10);

    private static final Duration CLOCK_STEP = Duration.ofMinutes(20);

    enum Part {
        NODE,
        BROKER,
        DATABASE,
        /** Of Citus. */
        WORKERS,
        CLOCK,
        PROVIDERS,
        WEBHOOKS,
        RECEIVER
    }

    record Stage(HubCluster cluster, TestLoad load, HubNode node, Duration span) {

        void hold() throws InterruptedException {
            Thread.sleep(span.toMillis());
        }

        /** As a supervisor would: a node does not start while the database is away. */
        void restartNode() throws IOException {
            for (int tries = 1; ; tries++) {
                node.launch();
                try {
                    node.awaitReady();
                    return;
                } catch (AssertionError exited) {
                    if (tries == 5) {
                        throw exited;
                    }
                }
            }
        }

        void holdProviders(Faults faults) throws InterruptedException {
            cluster.twilio.setFaults(faults);
            cluster.simulator.track17().setFaults(faults);
            hold();
            cluster.twilio.setFaults(TestLoad.HEALTHY);
            cluster.simulator.track17().setFaults(TestLoad.HEALTHY);
        }
    }

    final Part part;
    /** Whether it can keep the result of a call from being written. */
    final boolean interruptsCalls;

    Disturbance(Part part, boolean interruptsCalls) {
        this.part = part;
        this.interruptsCalls = interruptsCalls;
    }

    abstract void play(Stage stage) throws Exception;
}

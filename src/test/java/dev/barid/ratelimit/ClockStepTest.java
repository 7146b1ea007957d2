package dev.barid.ratelimit;

import static dev.barid.testing.Eventually.eventually;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.zaxxer.hikari.HikariDataSource;
import com.zaxxer.hikari.HikariPoolMXBean;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Row;
import dev.barid.testing.DatabaseClock;
import dev.barid.testing.HubTest;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ClockStepTest extends HubTest {
    @Test
    void aStepOfTheDatabasesClockStallsNoAccountAndHidesNoNode() {
        DatabaseClock databaseClock = DatabaseClock.install(hub.jdbc());
        try {
            reconnect();
            sendAcross(databaseClock, Duration.ofHours(-1), 0);
            sendAcross(databaseClock, Duration.ofHours(2), 20);
        } finally {
            databaseClock.uninstall();
            reconnect();
        }
    }

    private void sendAcross(DatabaseClock databaseClock, Duration step, int sentBefore) {
        ClusterClock clock = hub.bean(ClusterClock.class);
        NodeHeartbeats heartbeats = hub.bean(NodeHeartbeats.class);
        send(sentBefore);
        // Another test may have driven the host's clock on since the last mark, which a restart would count as
        // downtime.
        heartbeats.heartbeat();
        Instant before = databaseTime();
        long offset = clock.now() - System.nanoTime();

        databaseClock.step(step);
        var restarted = new ClusterClock(hub.bean(ClockStore.class), hub.clock);
        heartbeats.heartbeat();

        assertThat(databaseTime()).isCloseTo(before.plus(step), within(5, ChronoUnit.MINUTES));
        assertThat(clock.now() - System.nanoTime())
                .isCloseTo(offset, within(Duration.ofMinutes(1).toNanos()));
        assertThat(restarted.now())
                .isCloseTo(clock.now(), within(Duration.ofMinutes(1).toNanos()));
        assertThat(hub.jdbc()
                        .sql("SELECT id FROM node WHERE seen_at > ?")
                        .param(Row.timestamp(heartbeats.liveSince()))
                        .query(UUID.class)
                        .list())
                .containsExactly(heartbeats.id());
        send(sentBefore + 10);
    }

    private void send(int sentBefore) {
        shop.sendCode("plain", phones(sentBefore, 10));
        eventually(() -> assertThat(twilio.calls()).hasSize(sentBefore + 10));
        hub.settle();
    }

    /** As the rate limiter's sessions see it. */
    private Instant databaseTime() {
        return Instant.EPOCH.plusNanos(hub.bean(ClockStore.class).read().database());
    }

    private void reconnect() {
        hub.bean(Database.class).getResolvedDataSources().values().stream()
                .flatMap(pool -> Stream.ofNullable(((HikariDataSource) pool).getHikariPoolMXBean()))
                .forEach(HikariPoolMXBean::softEvictConnections);
    }
}

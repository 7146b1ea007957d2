package dev.barid.app.jobs;

import static dev.barid.testing.Eventually.eventually;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.barid.infra.alert.ThrottledLog;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.annotation.AnnotationConfigApplicationContext;
import org.springframework.context.event.ContextClosedEvent;

class JobSchedulerTest {
    private static final Duration OFTEN = Duration.ofMillis(5);

    private final List<String> events = new CopyOnWriteArrayList<>();
    private final JobScheduler jobs = new JobScheduler(new ThrottledLog() {
        @Override
        public void report(String work, Throwable failure) {
            events.add(work + ": " + failure.getMessage());
        }
    });
    private final AnnotationConfigApplicationContext spring = new AnnotationConfigApplicationContext();
    private final AtomicInteger heartbeats = new AtomicInteger();
    private final CompletableFuture<Void> gate = new CompletableFuture<>();

    private void startSpring() {
        jobs.add("heartbeat", ZERO, OFTEN, heartbeats::incrementAndGet);
        jobs.keepRunningWhileRoutesStop("heartbeat");
        spring.registerBean(JobScheduler.class, () -> jobs);
        spring.registerBean("database", AutoCloseable.class, () -> () -> events.add("database closed"));
        spring.refresh();
        assertThat(jobs.isRunning()).isFalse();
        spring.publishEvent(new ApplicationReadyEvent(new SpringApplication(), new String[0], spring, ZERO));
    }

    @AfterEach
    void stopSpring() {
        gate.complete(null);
        spring.close();
    }

    private void awaitHeartbeats() {
        int before = heartbeats.get();
        eventually(() -> assertThat(heartbeats).hasValueGreaterThan(before + 10));
    }

    @Test
    void aSlowJobDelaysNoOtherAndDoesNotOverlapItself() {
        List<String> slow = List.of("a", "b", "c");
        slow.forEach(name -> jobs.add(name, ZERO, OFTEN, () -> events.add(name), gate::join));
        startSpring();

        eventually(() -> assertThat(events).containsAll(slow));
        awaitHeartbeats();

        assertThat(events).containsExactlyInAnyOrderElementsOf(slow);
    }

    @Test
    void aFailureIsLoggedAndEndsOnlyThatRun() {
        var runs = new AtomicInteger();
        Runnable failOnce = () -> {
            if (runs.incrementAndGet() == 1) {
                throw new StackOverflowError("too deep");
            }
        };
        jobs.add("shaky", ZERO, OFTEN, failOnce, () -> events.add("finished run " + runs));
        startSpring();

        eventually(() -> assertThat(events).startsWith("Job shaky: too deep", "finished run 2"));
    }

    @Test
    void aSuspendedJobRunsAgainOnlyOnceItIsResumed() {
        jobs.add("retention", ZERO, OFTEN, () -> events.add("ran"));
        startSpring();

        jobs.suspend("retention");
        events.clear();
        awaitHeartbeats();
        assertThat(events).isEmpty();

        jobs.resume("retention");
        eventually(() -> assertThat(events).contains("ran"));
        assertThatThrownBy(() -> jobs.suspend("retension")).hasMessage("There is no job retension");
    }

    @Test
    void onlyTheHeartbeatGoesOnWhileTheRoutesStop() {
        jobs.add("poll", ZERO, OFTEN, () -> events.add("ran"));
        startSpring();
        eventually(() -> assertThat(events).contains("ran"));

        spring.publishEvent(new ContextClosedEvent(spring));
        // Waits for a run that began before the event.
        jobs.suspend("poll");
        jobs.resume("poll");
        events.clear();
        awaitHeartbeats();

        assertThat(events).isEmpty();
    }

    @Test
    void aRunInProgressFinishesBeforeTheDatabaseClosesAndNoOtherStarts() {
        jobs.add("slow", ZERO, OFTEN, () -> events.add("started"), gate::join, () -> events.add("finished"));
        jobs.add("hourly", Duration.ofHours(1), Duration.ofHours(1), () -> events.add("too early"));
        startSpring();
        eventually(() -> assertThat(events).contains("started"));

        var closing = new Thread(spring::close);
        closing.start();
        eventually(() -> assertThat(closing.getState()).isEqualTo(Thread.State.TIMED_WAITING));
        gate.complete(null);

        eventually(() -> assertThat(events).containsExactly("started", "finished", "database closed"));
    }
}

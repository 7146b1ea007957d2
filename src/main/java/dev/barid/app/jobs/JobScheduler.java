package dev.barid.app.jobs;

import static java.util.Objects.requireNonNull;

import dev.barid.infra.alert.ThrottledLog;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.springframework.boot.context.event.ApplicationReadyEvent;
import org.springframework.context.Lifecycle;
import org.springframework.context.event.ContextClosedEvent;
import org.springframework.context.event.EventListener;
import org.springframework.scheduling.TriggerContext;
import org.springframework.scheduling.concurrent.ThreadPoolTaskScheduler;

/**
 * Runs named jobs from when the hub is ready until it stops. There is a thread for each job, so a slow job delays no
 * other, and no job overlaps itself. A failure is logged, and the job runs again at its next time.
 */
public final class JobScheduler implements Lifecycle {
    private static final int STOP_TIMEOUT_SECONDS = 45;

    /** Not a bean: Spring Boot would take it for the application's executor, and leave out the one for requests. */
    private final ThreadPoolTaskScheduler scheduler = new ThreadPoolTaskScheduler();

    private final Map<String, Job> jobs = new HashMap<>();
    private final ThrottledLog failureLog;
    private volatile boolean running;
    private volatile boolean closing;

    JobScheduler(ThrottledLog failureLog) {
        this.failureLog = failureLog;
    }

    /** The steps run in order, and a step that fails ends that run. */
    void add(String name, Duration initialDelay, Duration period, Runnable... steps) {
        jobs.put(name, new Job(name, initialDelay, period, List.of(steps)));
    }

    /** Other jobs start no run once the hub begins to stop, as they trigger routes or add them. */
    void keepRunningWhileRoutesStop(String name) {
        job(name).outlastsRoutes = true;
    }

    /** Waits for a run in progress, and skips the job's later runs until {@link #resume}. For tests. */
    public void suspend(String name) {
        job(name).setSuspended(true);
    }

    public void resume(String name) {
        job(name).setSuspended(false);
    }

    /** Runs a job on the caller's thread, unless it is suspended. Tests call this after they move the clock. */
    public void runNow(String name) {
        job(name).run();
    }

    private Job job(String name) {
        return requireNonNull(jobs.get(name), () -> "There is no job " + name);
    }

    @Override
    @EventListener(ApplicationReadyEvent.class)
    public void start() {
        scheduler.setThreadNamePrefix("job-");
        scheduler.setPoolSize(jobs.size());
        scheduler.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
        scheduler.setWaitForTasksToCompleteOnShutdown(true);
        scheduler.setAwaitTerminationSeconds(STOP_TIMEOUT_SECONDS);
        scheduler.initialize();
        running = true;
        for (Job job : jobs.values()) {
            var unused = scheduler.schedule(job, job::nextRun);
        }
    }

    @EventListener(ContextClosedEvent.class)
    void beginToClose() {
        closing = true;
    }

    /** Waits for the runs in progress. Spring calls this after Camel has stopped, and before it closes the database. */
    @Override
    public void stop() {
        scheduler.shutdown();
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }

    private final class Job implements Runnable {
        private final String name;
        private final Duration initialDelay;
        private final Duration period;
        private final List<Runnable> steps;
        private boolean outlastsRoutes;
        private boolean suspended;

        Job(String name, Duration initialDelay, Duration period, List<Runnable> steps) {
            this.name = name;
            this.initialDelay = initialDelay;
            this.period = period;
            this.steps = steps;
        }

        /**
         * The period counts from the start of the last run. Spring's fixed delay would add each run's own time to it, and
         * its fixed rate would make up all missed runs in a burst.
         */
        Instant nextRun(TriggerContext runs) {
            Instant lastStart = runs.lastActualExecution();
            return lastStart == null ? runs.getClock().instant().plus(initialDelay) : lastStart.plus(period);
        }

        synchronized void setSuspended(boolean suspended) {
            this.suspended = suspended;
        }

        @Override
        public synchronized void run() {
            try {
                if (!suspended && (!closing || outlastsRoutes)) {
                    steps.forEach(Runnable::run);
                }
            } catch (Throwable failure) {
                failureLog.report("Job " + name, failure);
            }
        }
    }
}

package dev.barid.app.jobs;

import static java.util.Objects.requireNonNull;

import dev.barid.infra.alert.ThrottledLog;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
    private final Set<String> outlastingRoutes = new HashSet<>();
    private final Set<String> suspended = ConcurrentHashMap.newKeySet();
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
        outlastingRoutes.add(job(name).name());
    }

    /** Waits for a run in progress, and skips the job's later runs until {@link #resume}. For tests. */
    public void suspend(String name) {
        synchronized (job(name)) {
            suspended.add(name);
        }
    }

    public void resume(String name) {
        suspended.remove(name);
    }

    /** Runs a job on the caller's thread, unless it is suspended. Tests call this after they move the clock. */
    public void runNow(String name) {
        run(job(name));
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
            var unused = scheduler.schedule(() -> run(job), job::nextRun);
        }
    }

    private void run(Job job) {
        synchronized (job) {
            try {
                if (!suspended.contains(job.name()) && (!closing || outlastingRoutes.contains(job.name()))) {
                    job.steps().forEach(Runnable::run);
                }
            } catch (Throwable failure) {
                failureLog.report("Job " + job.name(), failure);
            }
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

    private record Job(String name, Duration initialDelay, Duration period, List<Runnable> steps) {
        /**
         * The period counts from the start of the last run. Spring's fixed delay would add each run's own time to it, and
         * its fixed rate would make up all missed runs in a burst.
         */
        Instant nextRun(TriggerContext runs) {
            Instant lastStart = runs.lastActualExecution();
            return lastStart == null ? runs.getClock().instant().plus(initialDelay) : lastStart.plus(period);
        }
    }
}

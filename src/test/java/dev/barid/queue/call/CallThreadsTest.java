package dev.barid.queue.call;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Executors;
import java.util.concurrent.Phaser;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CallThreadsTest {
    /** Runs a thread only when told to, as a busy machine does. */
    private static final class Starved extends ThreadPoolExecutor {
        final Deque<Runnable> woken = new ArrayDeque<>();

        Starved() {
            super(0, 1, 0, TimeUnit.SECONDS, new SynchronousQueue<>());
        }

        @Override
        public void execute(Runnable thread) {
            woken.add(thread);
        }
    }

    @Test
    void onABusyMachineASetWakesOneThreadWhichMakesAllItsCallsInOrder() {
        var machine = new Starved();
        var threads = new CallThreads(machine);
        var made = new ArrayList<Integer>();
        IntStream.range(0, 500).forEach(call -> threads.execute(() -> made.add(call)));
        assertThat(machine.woken).hasSize(1);

        machine.woken.remove().run();

        assertThat(made).hasSize(500).isSorted();
        assertThat(machine.woken).hasSize(1);
    }

    @Test
    void noCallWaitsForASlowOne() throws InterruptedException {
        var threads = new CallThreads(Executors.newCachedThreadPool());
        var allUnderWay = new Phaser(200);
        var ended = new CountDownLatch(200);

        for (int call = 0; call < 200; call++) {
            threads.execute(() -> {
                allUnderWay.arriveAndAwaitAdvance();
                ended.countDown();
            });
        }

        assertThat(ended.await(1, TimeUnit.MINUTES)).isTrue();
        threads.shutdown();
    }

    @Test
    void withNoThreadToBeHadTheCallerMakesTheCall() {
        var threads = new CallThreads(Executors.newCachedThreadPool());
        var made = new AtomicBoolean();
        threads.shutdown();

        threads.execute(() -> made.set(true));

        assertThat(made).isTrue();
    }
}

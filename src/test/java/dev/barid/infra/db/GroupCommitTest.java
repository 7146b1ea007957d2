package dev.barid.infra.db;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Each caller is answered with the size of its batch. The linger is far longer than a test may take. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class GroupCommitTest {
    private final Semaphore writing = new Semaphore(0);
    private final Semaphore mayFinish = new Semaphore(0);
    private final GroupCommit<String, Integer> commits = new GroupCommit<>("test", Duration.ofHours(1), batch -> {
        writing.release();
        mayFinish.acquireUninterruptibly();
        batch.forEach(request -> request.result().complete(batch.size()));
    });

    @Test
    void aLoneCallerNeverWaitsForTheLinger() {
        try (commits) {
            mayFinish.release(3);

            assertThat(List.of(
                            commits.submit("a").join(),
                            commits.submit("b").join(),
                            commits.submit("c").join()))
                    .containsOnly(1);
        }
    }

    @Test
    void theLingerLastsUntilAsManyWaitAsTheLastBatchHeld() throws InterruptedException {
        try (commits) {
            var first = commits.submit("first");
            writing.acquire();
            var second = List.of(commits.submit("a"), commits.submit("b"), commits.submit("c"));
            mayFinish.release(3);
            assertThat(first.join()).isEqualTo(1);
            assertThat(second).extracting(CompletableFuture::join).containsOnly(3);

            var third = List.of(commits.submit("a"), commits.submit("b"), commits.submit("c"));

            assertThat(third).extracting(CompletableFuture::join).containsOnly(3);
        }
    }

    @Test
    void aFlushEndsTheLinger() throws InterruptedException {
        try (commits) {
            var first = commits.submit("first");
            writing.acquire();
            var second = List.of(commits.submit("a"), commits.submit("b"));
            mayFinish.release(3);
            assertThat(first.join()).isEqualTo(1);
            assertThat(second).extracting(CompletableFuture::join).containsOnly(2);

            var alone = commits.submit("c");
            commits.flush();

            assertThat(alone).succeedsWithin(Duration.ofMinutes(1)).isEqualTo(1);
        }
    }
}

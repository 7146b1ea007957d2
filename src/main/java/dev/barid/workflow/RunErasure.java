package dev.barid.workflow;

import dev.barid.delivery.StatusReason;
import dev.barid.notification.model.SharedContentErasure;
import dev.barid.recipient.IdentityHasher;
import dev.barid.recipient.erasure.ErasureBatch;
import dev.barid.recipient.erasure.ErasureParams;
import java.time.Clock;
import java.util.List;
import org.springframework.stereotype.Component;

/** Cancels erased people's runs, and takes the people out of all their runs. */
@Component
public class RunErasure {
    private static final int SET_SIZE = 500;

    private final RunStore store;
    private final RunUnitOfWork unitOfWork;
    private final DigestWindowStore windows;
    private final SharedContentErasure content;
    private final IdentityHasher hasher;
    private final Clock clock;

    RunErasure(
            RunStore store,
            RunUnitOfWork unitOfWork,
            DigestWindowStore windows,
            SharedContentErasure content,
            IdentityHasher hasher,
            Clock clock) {
        this.store = store;
        this.unitOfWork = unitOfWork;
        this.windows = windows;
        this.content = content;
        this.hasher = hasher;
        this.clock = clock;
    }

    /** Whether a large digest is being collected, which may hold their events and has no run yet. */
    public boolean mustWait(ErasureBatch erased) {
        return windows.isAnyBeingCollected(erased.tenant(), erased.before());
    }

    /** Erases one set in the caller's transaction. Returns whether it found any. */
    public boolean erase(String tenant, List<ErasureBatch.Erasure> people) {
        List<Run> runs = store.lock(store.naming(tenant, ErasureParams.of(people, hasher), SET_SIZE));
        runs.forEach(run -> run.person = RunPerson.NOBODY);
        store.write(runs.stream().filter(Run::hasEnded).toList());
        List<Run> unfinished = runs.stream().filter(run -> !run.hasEnded()).toList();
        unfinished.forEach(run -> run.stop(StatusReason.CANCELLED, clock.instant()));
        unitOfWork.save(unfinished);
        content.eraseIfNoRecipientLeft(Run.notificationsOf(runs));
        return !runs.isEmpty();
    }
}

package dev.barid.workflow.view;

import dev.barid.delivery.DeliveryPlan;
import dev.barid.infra.input.Page;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.workflow.DigestWindows;
import dev.barid.workflow.Run;
import dev.barid.workflow.RunState;
import dev.barid.workflow.RunStore;
import java.time.Instant;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Reads runs for callers and operators, on the caller's connections. */
@Component
public class RunViews {
    /** A run among those of other notifications. */
    public record Listed(String tenant, String type, RunView run) {}

    private final RunStore store;
    private final DigestWindows windows;
    private final TypeSnapshotStore snapshots;

    RunViews(RunStore store, DigestWindows windows, TypeSnapshotStore snapshots) {
        this.store = store;
        this.windows = windows;
        this.snapshots = snapshots;
    }

    public Page<RunView> ofNotification(UUID notificationId, Page.Request page) {
        return page.pageOf(viewsOf(store.ofNotification(notificationId, page)), RunView::runId);
    }

    /** The run that made a delivery, if one did. */
    public Optional<RunView> of(DeliveryPlan plan) {
        return viewsOf(store.of(plan).stream().toList()).stream().findFirst();
    }

    /** See {@link RunStore#waitingFor}. */
    public List<Listed> waitingFor(
            Collection<String> tenants, @Nullable String userId, Collection<String> addressHashes, int limit) {
        List<Run> runs = store.waitingFor(tenants, userId, addressHashes, limit);
        Iterator<RunView> views = viewsOf(runs).iterator();
        return runs.stream()
                .map(Run::header)
                .map(header ->
                        new Listed(header.tenant(), snapshots.of(header).rules().type(), views.next()))
                .toList();
    }

    private List<RunView> viewsOf(List<Run> runs) {
        Map<UUID, Instant> closingTimes = windows.closingTimes(
                runs.stream().map(Run::windowId).filter(Objects::nonNull).toList());
        return runs.stream()
                .map(run -> new RunView(
                        run.id(),
                        run.header().notificationId(),
                        run.row(),
                        run.userId(),
                        run.state(),
                        run.reason(),
                        run.hasEnded() ? null : run.step() + 1,
                        run.state() == RunState.PAUSED
                                ? null
                                : run.windowId() == null ? run.wakesAt() : closingTimes.get(run.windowId()),
                        run.endedAt(),
                        run.digestId(),
                        StepView.allOf(run, snapshots.of(run.header()))))
                .toList();
    }
}

package dev.barid.catalog;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.WorkflowStep.Digest;
import dev.barid.catalog.WorkflowStep.Send;
import dev.barid.catalog.WorkflowStep.Wait;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The steps that each recipient of a type goes through. Steps are indexed from 0.
 *
 * @param ttl of each message, from when its step is due. A secret lives as long, from the start of its run
 */
public record Workflow(
        @JsonProperty("steps") List<WorkflowStep> steps,
        @JsonProperty("ttl") Duration ttl) {
    /** The longest time from the start of a run until its last message expires. */
    public Duration lifetime() {
        Duration lifetime = ttl;
        for (int index = 0; index < steps.size(); index++) {
            // A message can take its whole ttl to leave or to fail, and the step after it may wait for that.
            boolean followsMessage = awaitsFailureAt(index)
                    || (index > 0 && steps.get(index - 1) instanceof Send && steps.get(index) instanceof Wait);
            lifetime = lifetime.plus(steps.get(index).longest()).plus(followsMessage ? ttl : Duration.ZERO);
        }
        return lifetime;
    }

    /** A send that asks about failure straight after another send is a fallback, and so waits until that is known. */
    public boolean awaitsFailureAt(int step) {
        return step > 0
                && steps.get(step - 1) instanceof Send
                && steps.get(step) instanceof Send send
                && send.asksAbout().equals(Optional.of(MessageOutcome.FAILED));
    }

    /** The outcomes that can end a wait early. */
    public Set<MessageOutcome> awaitedOutcomes() {
        var awaited = EnumSet.noneOf(MessageOutcome.class);
        for (int index = 0; index < steps.size(); index++) {
            if (steps.get(index) instanceof Wait wait && wait.until() != null) {
                awaited.add(wait.until());
            } else if (awaitsFailureAt(index)) {
                awaited.add(MessageOutcome.FAILED);
            }
        }
        return awaited;
    }

    /** Whether this is a send that every run makes as it starts, and that a campaign can so count on. */
    public boolean opensAt(int step) {
        return step == 0 && steps.get(0) instanceof Send send && send.condition() == null;
    }

    public List<Integer> sendSteps() {
        return indexesOf(Send.class).toList();
    }

    /** A workflow has one digest at most. */
    public Optional<Integer> digestStep() {
        return indexesOf(Digest.class).findFirst();
    }

    public Send sendAt(int step) {
        return (Send) steps.get(step);
    }

    public Digest digest() {
        return (Digest) steps.get(digestStep().orElseThrow());
    }

    public boolean needsSecretsFrom(int step) {
        return indexesOf(Send.class)
                .anyMatch(index -> index >= step && !sendAt(index).secrets().isEmpty());
    }

    private Stream<Integer> indexesOf(Class<? extends WorkflowStep> kind) {
        return IntStream.range(0, steps.size())
                .filter(index -> kind.isInstance(steps.get(index)))
                .boxed();
    }
}

package dev.barid.workflow;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.Workflow;
import dev.barid.catalog.template.Params;
import dev.barid.delivery.Delivery;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.RenderCheck;
import dev.barid.recipient.UserKey;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/**
 * A run with all that its steps need.
 *
 * @param renderCheck holds the type's snapshot and the shared parameters
 * @param member its columns are the recipient's own parameters and the secret ones
 * @param messages the deliveries that it has made, to which each send adds
 */
record LoadedRun(Run run, RenderCheck renderCheck, AudienceMember member, List<Delivery> messages) {
    static Stream<UserKey> usersAmong(List<LoadedRun> runs) {
        return runs.stream()
                .flatMap(loaded ->
                        loaded.member.contact().userKeyIn(loaded.run.header().tenant()).stream());
    }

    TypeSnapshot snapshot() {
        return renderCheck.snapshot();
    }

    Workflow workflow() {
        return requireNonNull(snapshot().workflow());
    }

    Params params() {
        return renderCheck.shared().overriddenBy(member.columns());
    }

    Run.Next advance(Instant now) {
        return run.advance(workflow(), EarlierMessages.of(messages, snapshot().rules()), params(), now);
    }

    /** Without the secrets, once no step is left that uses one. */
    AudienceMember memberToStore() {
        return workflow().needsSecretsFrom(run.step())
                ? member
                : member.withColumns(snapshot().params().nonSecretOf(member.columns()));
    }
}

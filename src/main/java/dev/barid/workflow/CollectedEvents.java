package dev.barid.workflow;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.DigestContent;
import dev.barid.catalog.template.Params;
import dev.barid.infra.Ids;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.RenderCheck;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.function.Function;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a digest has taken from the events of its window so far. Its size does not grow with their number.
 *
 * @param digestId of the notification that it will become. It is dated by the first event, so that an erasure since
 *     then covers it
 * @param expiresAt the latest expiry of any event, so that a short-lived event does not take the others with it
 */
record CollectedEvents(
        @JsonProperty("digest_id") UUID digestId,
        @JsonProperty("content") DigestContent content,
        @JsonProperty("expires_at") Instant expiresAt,
        @JsonProperty("latest") Event latest) {
    /** In characters, for all items together. Those beyond it are only counted. */
    private static final int MAX_ITEMS_LENGTH = 200_000;

    /** @param member its columns are all the event's parameters */
    record Event(
            @JsonProperty("notification_id") UUID notificationId,
            @JsonProperty("started_at") Instant startedAt,
            @JsonProperty("member") AudienceMember member) {}

    /**
     * Adds events, of which it opens only those that it keeps.
     *
     * @param runs at least one, oldest first
     * @param snapshot that of the last of them
     */
    static CollectedEvents add(
            @Nullable CollectedEvents before, List<Run> runs, TypeSnapshot snapshot, Function<Run, Event> open) {
        DigestContent earlier = before == null ? new DigestContent(0, List.of()) : before.content;
        var items = new ArrayList<>(earlier.items());
        long length = items.stream().mapToLong(RenderCheck::lengthOf).sum();
        int room = items.size() < earlier.count()
                ? 0
                : requireNonNull(snapshot.workflow()).digest().keep() - items.size();
        for (Run run : runs.subList(0, Math.max(0, Math.min(room, runs.size())))) {
            Params item = snapshot.params().nonSecretOf(open.apply(run).member().columns());
            length += RenderCheck.lengthOf(item);
            if (length > MAX_ITEMS_LENGTH) {
                break;
            }
            items.add(item);
        }
        return new CollectedEvents(
                before == null ? Ids.dated(Ids.timeOf(runs.get(0).header().notificationId())) : before.digestId,
                new DigestContent(earlier.count() + runs.size(), items),
                runs.stream()
                        .map(run -> run.header().expiresAt())
                        .reduce(before == null ? Instant.MIN : before.expiresAt, ObjectUtils::max),
                open.apply(runs.get(runs.size() - 1)));
    }
}

package dev.barid.notification;

import dev.barid.catalog.TrafficClass;
import dev.barid.dispatch.outbox.OutboxSubjects;
import dev.barid.platform.Vault;
import dev.barid.platform.database.Columns;
import dev.barid.platform.database.Row;
import dev.barid.recipient.erasure.Erased;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Takes erased people out of the requests that wait for fan-out. */
@Component
public class UnsplitRequests {

    private static final int SET_SIZE = 100;

    private record Request(UUID id, Addressees addressees) {}

    private final JdbcClient jdbc;
    private final Vault vault;
    private final OutboxSubjects outbox;
    private final SharedContent content;

    UnsplitRequests(JdbcClient jdbc, Vault vault, OutboxSubjects outbox, SharedContent content) {
        this.jdbc = jdbc;
        this.vault = vault;
        this.outbox = outbox;
        this.content = content;
    }

    /** One set, in the caller's transaction. Returns the id to go on from, or nothing at the end. */
    public Optional<UUID> erase(Erased erased, UUID after) {
        List<UUID> ids = outbox.of(
                TrafficClass.OF_MESSAGES.stream().map(Queues::fanOut).toList(),
                erased.tenant(),
                after,
                erased.before(),
                SET_SIZE);
        if (ids.isEmpty()) {
            return Optional.empty();
        }
        var changed = new ArrayList<Request>();
        for (Request request : lock(ids)) {
            Addressees held = request.addressees();
            List<Member> members = Member.without(contact -> erased.reaches(request.id(), contact), held.members());
            if (!members.equals(held.members())) {
                changed.add(new Request(request.id(), new Addressees(members, held.secrets())));
            }
        }
        jdbc.sql("""
                        UPDATE notification SET addressees = changed.addressees
                        FROM unnest(:ids::uuid[], :addressees::bytea[]) AS changed(id, addressees) WHERE notification.id = changed.id
                        """)
                .params(Columns.of(changed)
                        .add("ids", Request::id)
                        .addSealed("addressees", request -> vault.seal(request.id(), request.addressees()))
                        .arrays())
                .update();
        content.forgetWithRecipients(changed.stream()
                .filter(request -> request.addressees().members().stream()
                        .noneMatch(member -> member.contact().namesAnyone()))
                .map(Request::id)
                .toList());
        return Optional.of(ids.get(ids.size() - 1));
    }

    /** Waits for a fan-out that is under way, whose deliveries can then be seen. */
    private List<Request> lock(List<UUID> ids) {
        return jdbc.sql(
                        "SELECT id, addressees FROM notification WHERE id = ANY(:ids) AND addressees IS NOT NULL ORDER BY id FOR UPDATE")
                .param("ids", Columns.ids(ids))
                .query(Row.mapper(row -> new Request(
                        row.id("id"), vault.open(row.id("id"), row.sealed("addressees"), Addressees.class))))
                .list();
    }
}

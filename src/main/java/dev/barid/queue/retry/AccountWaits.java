package dev.barid.queue.retry;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.barid.queue.AccountOrder;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * When each account may be called again for one piece of work. A wait binds only the account that asked for it, and one
 * that lasts until the work expires rules that account out.
 */
public record AccountWaits(@JsonValue Map<String, Instant> until) {
    public static final AccountWaits NONE = new AccountWaits(Map.of());

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public AccountWaits {}

    public AccountWaits with(String account, Instant end) {
        var more = new HashMap<>(until);
        more.put(account, end);
        return new AccountWaits(more);
    }

    public AccountWaits endingBefore(Instant time) {
        var shorter = new HashMap<>(until);
        shorter.values().removeIf(end -> !end.isBefore(time));
        return new AccountWaits(shorter);
    }

    /** The first moment, from {@code now} on, at which one of these accounts may be called. */
    public Instant firstChance(AccountOrder accounts, Instant now) {
        return accounts.all().stream()
                .map(this::endOf)
                .min(Comparator.naturalOrder())
                .filter(now::isBefore)
                .orElse(now);
    }

    /** Puts last the accounts that still wait at that time, and leaves out those that are ruled out, unless all are. */
    public AccountOrder arrange(AccountOrder accounts, Instant at, Instant expiresAt) {
        List<String> open = accounts.untried().stream()
                .filter(account -> !endOf(account).isAfter(at))
                .toList();
        var arranged = new AccountOrder(
                open,
                accounts.all().stream()
                        .filter(account ->
                                !open.contains(account) && endOf(account).isBefore(expiresAt))
                        .toList());
        return arranged.isEmpty() ? accounts : arranged;
    }

    private Instant endOf(String account) {
        return until.getOrDefault(account, Instant.MIN);
    }
}

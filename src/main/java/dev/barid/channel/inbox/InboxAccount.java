package dev.barid.channel.inbox;

import dev.barid.account.Account;
import dev.barid.account.AdapterContext;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.infra.input.Rate;
import dev.barid.ratelimit.AccountLimits;
import java.time.Duration;
import java.util.List;

/** The built-in account that sends to the inbox. It has no file. */
public final class InboxAccount {
    private static final String NAME = "inbox";
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Rate RATE = Rate.perSecond(5_000);
    private static final int IN_FLIGHT = 512;

    private InboxAccount() {}

    /** Empty unless some type uses the inbox. */
    public static List<Account> of(Catalog catalog) {
        return catalog.types().values().stream()
                        .anyMatch(type -> type.rules().allChannels().contains(Channel.INBOX))
                ? List.of(Account.builtIn(
                        NAME,
                        Channel.INBOX.toString(),
                        TIMEOUT,
                        AccountLimits.of(NAME, RATE, IN_FLIGHT),
                        context -> new InboxAdapter((AdapterContext) context)))
                : List.of();
    }
}

package dev.barid.inbox;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.platform.Json;
import dev.barid.platform.input.ConfigFiles;
import dev.barid.platform.input.Fault;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Rate;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.provider.Limits;
import java.time.Duration;
import java.util.List;

/** The account that sends to the inbox. It has no file. */
public final class InboxAccount {
    private static final String NAME = "inbox";
    private static final Duration TIMEOUT = Duration.ofSeconds(10);
    private static final Rate RATE = Rate.perSecond(5_000);
    private static final int IN_FLIGHT = 512;

    private InboxAccount() {}

    /** Adds it where some type uses the channel, and then faults a file that takes its name. */
    public static Accounts addTo(Accounts accounts, Catalog catalog, ConfigFiles files) {
        if (catalog.types().values().stream()
                .noneMatch(type -> type.rules().allChannels().contains(Channel.INBOX))) {
            return accounts;
        }
        files.yamlFilesIn(files.home().providers())
                .forEach((name, file) -> accounts.named(name).ifPresent(account -> {
                    if (name.equals(NAME)) {
                        files.fault(file, new Fault("", "has the name of the hub's own inbox account; rename it"));
                    } else if (account.limits().budget().equals(NAME)) {
                        files.fault(file, new Fault("limits.budget", "is that of the hub's own inbox account"));
                    }
                }));
        Limits limits = Limits.read(Field.root(Json.MAPPER.createObjectNode(), none -> {}), NAME, RATE, IN_FLIGHT);
        return accounts.and(
                List.of(Account.builtIn(NAME, Channel.INBOX.toString(), TIMEOUT, limits, InboxAdapter::new)));
    }
}

package dev.barid.notification;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Edition;
import dev.barid.catalog.Params;
import dev.barid.provider.Account;
import dev.barid.provider.Accounts;
import dev.barid.recipient.consent.Links;
import org.springframework.stereotype.Component;

@Component
public class Trials {
    private final Links links;
    private final Accounts accounts;

    Trials(Links links, Accounts accounts) {
        this.links = links;
        this.accounts = accounts;
    }

    /** @param shared with the type's defaults */
    public Trial of(String tenant, Edition edition, Params shared) {
        int longestSms = accounts.of(Channel.SMS).stream()
                .filter(account -> account.serves().allowsTenant(tenant))
                .mapToInt(Account::longestText)
                .max()
                .orElse(Integer.MAX_VALUE);
        return new Trial(edition, shared, links.specimen(tenant, edition.rules().type(), Channel.EMAIL), longestSms);
    }
}

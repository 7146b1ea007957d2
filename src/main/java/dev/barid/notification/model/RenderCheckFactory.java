package dev.barid.notification.model;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.catalog.Channel;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.Params;
import dev.barid.recipient.consent.SignedLinks;
import org.springframework.stereotype.Component;

@Component
public class RenderCheckFactory {
    private final SignedLinks links;
    private final Accounts accounts;

    RenderCheckFactory(SignedLinks links, Accounts accounts) {
        this.links = links;
        this.accounts = accounts;
    }

    /** @param shared the shared parameters, including the type's defaults */
    public RenderCheck of(String tenant, TypeSnapshot snapshot, Params shared) {
        int maxSmsLength = accounts.of(Channel.SMS).stream()
                .filter(account -> account.serves().allowsTenant(tenant))
                .mapToInt(Account::maxTextLength)
                .max()
                .orElse(Integer.MAX_VALUE);
        return new RenderCheck(
                snapshot, shared, links.placeholder(tenant, snapshot.rules().type(), Channel.EMAIL), maxSmsLength);
    }
}

package dev.barid.channel.email;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.Adapters;
import dev.barid.account.health.HubPause;
import dev.barid.infra.alert.Alert;
import dev.barid.infra.alert.Alerts;
import dev.barid.infra.route.RouteSource;
import dev.barid.infra.route.TemplatedRoute;
import dev.barid.provider.spi.ProviderEvent;
import dev.barid.provider.spi.message.BounceMailbox;
import dev.barid.provider.spi.message.MessageSender;
import dev.barid.ratelimit.NodeRoles;
import dev.barid.webhook.WebhookReceiver;
import java.util.List;
import java.util.Map;
import org.apache.camel.CamelContext;
import org.apache.camel.Consumer;
import org.apache.camel.Endpoint;
import org.apache.camel.component.mail.MailEndpoint;
import org.apache.camel.support.DefaultPollingConsumerPollStrategy;
import org.springframework.stereotype.Component;

/** Makes a route from the template in {@code routes/bounces.yaml} for each account that has a bounce mailbox. */
@Component
class BounceRoutes implements RouteSource {
    private final Accounts accounts;
    private final Adapters adapters;
    private final WebhookReceiver webhooks;
    private final NodeRoles roles;
    private final Alerts alerts;
    private final HubPause pause;

    BounceRoutes(
            Accounts accounts,
            Adapters adapters,
            WebhookReceiver webhooks,
            HubPause pause,
            NodeRoles roles,
            Alerts alerts) {
        this.alerts = alerts;
        this.roles = roles;
        this.pause = pause;
        this.accounts = accounts;
        this.adapters = adapters;
        this.webhooks = webhooks;
    }

    @Override
    public List<TemplatedRoute> routes(CamelContext camel) {
        return accounts.all().stream()
                .filter(any -> roles.webhooks())
                .flatMap(account -> adapters
                        .as(MessageSender.class, account)
                        .flatMap(MessageSender::bounceMailbox)
                        .map(mailbox -> routeOf(camel, account, mailbox))
                        .stream())
                .toList();
    }

    private TemplatedRoute routeOf(CamelContext camel, Account account, BounceMailbox mailbox) {
        String id = "bounces." + account.name();
        var processor = new BounceProcessor(mailbox, events -> store(account, events));
        return TemplatedRoute.of("bounces", id, Map.of("account", account.name()))
                .withBeans(
                        () -> Map.of("mailbox." + account.name(), endpointOf(camel, account, mailbox), id, processor))
                .madeFor(account);
    }

    /** A report may be about another account's mail, as a domain has only one address for complaints. */
    private void store(Account reader, List<ProviderEvent> events) {
        List<ProviderEvent> unmatched = events;
        for (Account other : accounts.all()) {
            if (!other.name().equals(reader.name()) && other.kind().equals(reader.kind())) {
                unmatched = webhooks.offerFetched(other, unmatched);
            }
        }
        webhooks.storeFetched(reader, unmatched);
    }

    private MailEndpoint endpointOf(CamelContext camel, Account account, BounceMailbox mailbox) {
        String subject = "bounces of " + account.name();
        MailEndpoint endpoint = MailboxEndpoint.of(
                camel, account, mailbox, why -> alerts.raise(Alert.Kind.UPKEEP_FAILED, subject, why));
        // A hub restored from a backup starts paused. Polling would mark as read the reports that the live hub awaits.
        endpoint.setPollStrategy(new DefaultPollingConsumerPollStrategy() {
            @Override
            public boolean begin(Consumer consumer, Endpoint polled) {
                return pause.current().isEmpty();
            }
        });
        return endpoint;
    }
}

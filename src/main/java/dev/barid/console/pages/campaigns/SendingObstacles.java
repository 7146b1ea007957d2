package dev.barid.console.pages.campaigns;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.account.RoutingFilter;
import dev.barid.account.health.AccountHealth;
import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.catalog.Channel;
import dev.barid.catalog.SendingRules;
import dev.barid.console.view.SampleMessage;
import dev.barid.notification.model.NotificationHeader;
import dev.barid.notification.model.TypeSnapshotStore;
import dev.barid.notification.status.CampaignSummary;
import dev.barid.notification.status.NotificationView;
import dev.barid.provider.spi.message.RoutingAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Says why a campaign's messages cannot go out although the campaign itself is not paused. */
@Component
class SendingObstacles {
    private final Accounts accounts;
    private final Pauses pauses;
    private final AccountHealth health;
    private final TypeSnapshotStore snapshots;

    SendingObstacles(Accounts accounts, Pauses pauses, AccountHealth health, TypeSnapshotStore snapshots) {
        this.accounts = accounts;
        this.pauses = pauses;
        this.health = health;
        this.snapshots = snapshots;
    }

    Optional<String> of(CampaignSummary summary) {
        NotificationView view = summary.view();
        if (view.progress().finished() == view.progress().total() || view.state() == NotificationView.State.CANCELLED) {
            return Optional.empty();
        }
        return view.ratesByChannel().entrySet().stream()
                .filter(channel -> channel.getValue().providerAccepted().unknown() > 0)
                .map(Map.Entry::getKey)
                .sorted()
                .flatMap(channel -> on(channel, summary.header()).stream())
                .findFirst();
    }

    /** A stopped account is no obstacle if its messages can fail over to one that takes every recipient. */
    private Optional<String> on(Channel channel, NotificationHeader header) {
        SendingRules rules = snapshots.of(header).rules();
        Optional<String> obstacle = Optional.empty();
        for (Account account : accounts.of(channel)) {
            RoutingFilter serves = account.serves();
            if (serves.allowsTenant(header.tenant())
                    && serves.allowsType(rules.type())
                    && (serves.classes().isEmpty() || serves.classes().contains(header.trafficClass()))) {
                Optional<String> own = whyStopped(account, header);
                obstacle = obstacle.or(() -> own);
                boolean takesAll = serves.matches(new RoutingAttributes(header.tenant(), header.trafficClass(), null));
                if (takesAll && own.isEmpty() && rules.failover()) {
                    return Optional.empty();
                }
                if (takesAll && !rules.failover()) {
                    break;
                }
            }
        }
        return obstacle.map(why -> "Sending by " + SampleMessage.nameOf(channel) + " has stopped: " + why + ".");
    }

    private Optional<String> whyStopped(Account account, NotificationHeader header) {
        List<Pause> own = pauses.on(new Pause.Scope(account.name(), header.tenant(), header.trafficClass()));
        if (own.stream().anyMatch(pause -> !pause.isIncident())) {
            return Optional.of("an administrator has paused it, and has to resume it");
        }
        return own.isEmpty() && health.isBreakerClosed(account)
                ? Optional.empty()
                : Optional.of("the provider account " + account.name()
                        + " is not taking messages. The hub keeps trying; if this lasts, tell whoever is on call");
    }
}

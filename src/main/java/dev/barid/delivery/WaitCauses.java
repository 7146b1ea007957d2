package dev.barid.delivery;

import dev.barid.account.Accounts;
import dev.barid.account.health.AccountHealth;
import dev.barid.account.health.Pause;
import dev.barid.account.health.Pauses;
import dev.barid.delivery.WaitCause.Kind;
import dev.barid.notification.model.NotificationHeader;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Works out what holds a delivery back. It reads only memory. */
@Component
public class WaitCauses {
    /** An incident's reason gives the provider's code in brackets. */
    private static final Pattern CODE = Pattern.compile("\\((.+)\\)");

    /** With one of these a delivery would have waited whatever its accounts did. */
    private static final Set<StatusReason> HELD_BY_POLICY = EnumSet.of(
            StatusReason.PAUSED, StatusReason.AWAITING_EARLIER, StatusReason.QUIET_HOURS, StatusReason.UNKNOWN_TENANT);

    private final Pauses pauses;
    private final Accounts accounts;
    private final AccountHealth health;

    WaitCauses(Pauses pauses, Accounts accounts, AccountHealth health) {
        this.pauses = pauses;
        this.accounts = accounts;
        this.health = health;
    }

    /** The pauses and open breakers on the delivery's accounts. Empty if one of those accounts could take it. */
    public List<WaitCause> onAccountsOf(Delivery delivery) {
        var causes = new LinkedHashSet<WaitCause>();
        for (String account : delivery.accounts.all()) {
            List<WaitCause> own = on(account, delivery.plan().header());
            if (own.isEmpty()) {
                return List.of();
            }
            causes.addAll(own);
        }
        return List.copyOf(causes);
    }

    /** For a delivery that has expired since it was last saved. */
    List<WaitCause> atExpiryOf(Delivery delivery, boolean created) {
        if (created) {
            return List.of(WaitCause.of(Kind.LATE_START, null));
        }
        StatusReason last = delivery.savedReason;
        boolean wasGivenUp = delivery.saved != null && delivery.saved.state() == DeliveryState.DEAD_LETTER;
        List<WaitCause> blocks = wasGivenUp || HELD_BY_POLICY.contains(last) ? List.of() : onAccountsOf(delivery);
        if (!blocks.isEmpty()) {
            return blocks;
        }
        String account = delivery.accounts.all().stream().findFirst().orElse(null);
        return List.of(last == null ? WaitCause.of(Kind.QUEUE, account) : WaitCause.of(last));
    }

    private List<WaitCause> on(String account, NotificationHeader header) {
        var causes = new ArrayList<WaitCause>();
        for (Pause pause : pauses.on(new Pause.Scope(account, header.tenant(), header.trafficClass()))) {
            Pause.Scope scope = pause.scope();
            causes.add(new WaitCause(
                    pause.isIncident() ? Kind.INCIDENT : Kind.PAUSE,
                    scope.account(),
                    scope.tenant(),
                    scope.trafficClass(),
                    pause.isIncident() ? codeOf(pause) : pause.reason(),
                    null));
        }
        if (!accounts.named(account).map(health::isBreakerClosed).orElse(true)) {
            causes.add(WaitCause.of(Kind.BREAKER_OPEN, account));
        }
        return causes;
    }

    private static @Nullable String codeOf(Pause incident) {
        Matcher code = CODE.matcher(incident.reason());
        return code.find() ? code.group(1) : null;
    }
}

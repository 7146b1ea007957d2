package dev.barid.console.pages.overview;

import dev.barid.account.Accounts;
import dev.barid.console.pages.overview.Concern.Link;
import dev.barid.console.pages.overview.Concern.Rank;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Badge.Tone;
import dev.barid.console.view.ProviderCodes;
import dev.barid.infra.alert.Alert;
import dev.barid.queue.Lane;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Puts the hub's alerts into words for the overview. */
@Component
class AlertConcerns {
    /** A check raises these every ten seconds while their condition holds, though they stay open for a minute more. */
    private static final Set<Alert.Kind> CHECKED = Set.of(
            Alert.Kind.BROKER_DOWN,
            Alert.Kind.SHARD_DOWN,
            Alert.Kind.DISK_LOW,
            Alert.Kind.STALE_CONFIGURATION,
            Alert.Kind.TRANSACTIONAL_EXPIRED,
            Alert.Kind.UNKNOWN_OUTCOMES);

    /** The overview shows these conditions directly, for exactly as long as they last. */
    private static final Set<Alert.Kind> SHOWN_AS_STATE = Set.of(
            Alert.Kind.HUB_PAUSED,
            Alert.Kind.ACCOUNT_PAUSED,
            Alert.Kind.BREAKER_OPEN,
            Alert.Kind.OTP_SLOW,
            Alert.Kind.LANE_STALLED,
            Alert.Kind.ROUTE_STOPPED,
            Alert.Kind.DEAD_LETTERS);

    private static final Duration TWO_CHECKS = Duration.ofSeconds(20);

    private record Wording(Rank rank, String label, String nextStep) {}

    private final ProviderCodes codes;
    private final Accounts accounts;

    AlertConcerns(ProviderCodes codes, Accounts accounts) {
        this.codes = codes;
        this.accounts = accounts;
    }

    List<Concern> current(List<Alert> alerts, Instant now) {
        return alerts.stream()
                .filter(alert -> !hasEnded(alert, now) && !SHOWN_AS_STATE.contains(alert.name()))
                .map(alert -> of(alert, now))
                .toList();
    }

    List<Concern> ended(List<Alert> alerts, Instant now) {
        return alerts.stream()
                .filter(alert -> hasEnded(alert, now))
                .map(alert -> of(alert, now))
                .toList();
    }

    private static boolean hasEnded(Alert alert, Instant now) {
        return !alert.isOpen() || (CHECKED.contains(alert.name()) && !wasJustRaised(alert, now));
    }

    private static boolean wasJustRaised(Alert alert, Instant now) {
        return alert.lastAt().plus(TWO_CHECKS).isAfter(now);
    }

    private Concern of(Alert alert, Instant now) {
        Wording wording = wordingOf(alert.name());
        String subject = alert.subject();
        boolean ofAccount = accounts.named(subject).isPresent();
        Optional<String> code = AccountConcerns.codeIn(alert.message())
                .filter(any -> alert.name() == Alert.Kind.NO_ROUTE || alert.name() == Alert.Kind.ACCOUNT_PAUSED);
        String sentence = code.map(found -> codes.describe(subject, found)).orElse(alert.message());
        var links = new ArrayList<Link>();
        feedOf(alert).ifPresent(path -> links.add(new Link("See the messages", path)));
        if (ofAccount) {
            links.add(Link.toAccount(subject));
        }
        links.add(Link.toRunbook(alert.name()));
        // Red is for what is going wrong now. A symptom here is a count of the last five minutes.
        boolean isLive = wording.rank() != Rank.SYMPTOM && wasJustRaised(alert, now);
        return new Concern(
                wording.rank(),
                new Badge(wording.label(), isLive ? Tone.BAD : Tone.WARN),
                subject,
                sentence + (sentence.endsWith(".") ? "" : ".") + " Last seen " + Concern.ago(alert.lastAt(), now) + ".",
                hasEnded(alert, now)
                        ? ""
                        : code.flatMap(found -> codes.nextStep(subject, found)).orElse(wording.nextStep()),
                links,
                null);
    }

    /** The feed goes by when a message was made, which can be long before it expired. It shows the newest first. */
    private static Optional<String> feedOf(Alert alert) {
        return switch (alert.name()) {
            case TRANSACTIONAL_EXPIRED -> LaneRow.feedOf(Lane.parse(alert.subject()), "EXPIRED");
            case UNKNOWN_OUTCOMES -> Optional.of("/console/messages?state=UNKNOWN&provider=" + alert.subject());
            default -> Optional.empty();
        };
    }

    private static Wording wordingOf(Alert.Kind kind) {
        return switch (kind) {
            case HUB_PAUSED -> new Wording(Rank.CAUSE, "Hub paused", "");
            case ACCOUNT_PAUSED -> new Wording(Rank.CAUSE, "Account paused", "");
            case BREAKER_OPEN -> new Wording(Rank.CAUSE, "Account failing", "");
            case ROUTE_STOPPED -> new Wording(Rank.CAUSE, "Route stopped", "");
            case OTP_SLOW -> new Wording(Rank.SYMPTOM, "Slow", "");
            case LANE_STALLED -> new Wording(Rank.SYMPTOM, "Stalled", "");
            case DEAD_LETTERS -> new Wording(Rank.FOR_REVIEW, "Given up", "");
            case SHARD_DOWN -> new Wording(Rank.CAUSE, "Database worker down", "Start the worker, or fail it over.");
            case BROKER_DOWN -> new Wording(Rank.CAUSE, "Broker down", "Start Artemis, or mend the node's way to it.");
            case DISK_LOW -> new Wording(Rank.CAUSE, "Disk low", "Free some room, or keep history for fewer days.");
            case STALE_CONFIGURATION ->
                new Wording(Rank.CAUSE, "Old settings", "Copy catalog/ and providers/ to that node's home.");
            case ALLOWANCE_SPENT ->
                new Wording(Rank.CAUSE, "Allowance spent", "Wait, raise limits.allowances, or top the account up.");
            case CEILING_REACHED ->
                new Wording(Rank.CAUSE, "At its ceiling", "Look for a runaway caller or SMS pumping.");
            case SLOWED_DOWN ->
                new Wording(Rank.EVENT, "Slowed down", "Lower limits.rate, or find who else uses the account.");
            case NO_ROUTE ->
                new Wording(Rank.EVENT, "Cannot deliver", "Mend it at the provider, and then replay the dead letters.");
            case UNMAPPED_EVENT ->
                new Wording(Rank.EVENT, "Unknown event", "Check whether another system uses the same webhook.");
            case SET_ASIDE -> new Wording(Rank.EVENT, "Work crashes", "Report it, with the error in the log.");
            case DROP_FAILED -> new Wording(Rank.EVENT, "Drop failed", "Read the report in the drop folder's failed/.");
            case UPKEEP_FAILED -> new Wording(Rank.EVENT, "Upkeep failed", "Read the error in the log.");
            case TRANSACTIONAL_EXPIRED ->
                new Wording(Rank.SYMPTOM, "Expired", "They cannot be sent now; people must ask again.");
            case UNKNOWN_OUTCOMES ->
                new Wording(
                        Rank.SYMPTOM,
                        "In doubt",
                        "Look at the provider's status page. Do not send them again blindly.");
        };
    }
}

package dev.barid.console.pages.overview;

import static java.util.Objects.requireNonNull;

import dev.barid.account.Accounts;
import dev.barid.account.health.AccountHealth;
import dev.barid.console.pages.overview.Concern.Link;
import dev.barid.console.pages.overview.Concern.Rank;
import dev.barid.console.view.Badge;
import dev.barid.console.view.Badge.Tone;
import dev.barid.console.view.Formats;
import dev.barid.console.view.ProviderCodes;
import dev.barid.infra.alert.Alert;
import dev.barid.operations.AccountStatus;
import dev.barid.operations.PauseView;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.springframework.stereotype.Component;

/** Says what keeps work from an account, and what to do about it. */
@Component
public class AccountConcerns {
    /** How a stored reason quotes a code, as in "account_incident (20003)". */
    private static final Pattern QUOTED_CODE = Pattern.compile(" \\(([^()]+)\\)");

    /** Waiting work takes a probe within a second of its time. One that is this late has no work to try. */
    private static final Duration PROBE_OVERDUE = Duration.ofSeconds(10);

    private final ProviderCodes codes;
    private final AccountHealth health;
    private final Accounts accounts;

    AccountConcerns(ProviderCodes codes, AccountHealth health, Accounts accounts) {
        this.codes = codes;
        this.health = health;
        this.accounts = accounts;
    }

    /** For the account's own page, where a pause of the whole hub belongs too. */
    public List<Concern> onItsPage(AccountStatus account, List<PauseView> widerPauses, Instant now) {
        Stream<Concern> ofHub =
                widerPauses.stream().filter(PauseView::onAllWork).map(pause -> ofPause(pause, now));
        return Stream.concat(ofHub, of(account, widerPauses, now).stream())
                .map(concern ->
                        concern.withoutLinkTo(Link.toAccount(account.account()).path()))
                .toList();
    }

    /** @param listedApart the pauses that have entries of their own, and are left out here */
    List<Concern> of(AccountStatus account, List<PauseView> listedApart, Instant now) {
        var concerns = new ArrayList<Concern>();
        if (account.state() == AccountStatus.State.OPEN) {
            concerns.add(ofBreaker(account.account()));
        }
        List<PauseView> own = account.holds().stream()
                .filter(pause -> !listedApart.contains(pause))
                .toList();
        // If the whole account is paused, the pauses of its tenants and classes add nothing.
        List<PauseView> whole = own.stream().filter(PauseView::onAllWork).toList();
        for (PauseView pause : whole.isEmpty() ? own : whole) {
            concerns.add(
                    pause.incident()
                            ? ofIncident(account.account(), pause, now)
                            : ofPause(account.account(), pause, now));
        }
        return concerns;
    }

    /** A pause of a tenant, a class or the whole hub. */
    static Concern ofPause(PauseView pause, Instant now) {
        if (pause.onAllWork()) {
            String detail = "Nothing is sent. " + since(pause, now);
            return Concern.of(
                            Rank.CAUSE,
                            new Badge("Paused", Tone.BAD),
                            "The whole hub",
                            detail,
                            "",
                            Link.toRunbook(Alert.Kind.HUB_PAUSED))
                    .resumedBy("Resume", "/console/hub/resume");
        }
        String resume = "/console/resume?tenant=" + Objects.toString(pause.tenant(), "") + "&class="
                + Objects.toString(pause.trafficClass(), "");
        return Concern.of(Rank.PAUSE, new Badge("Paused", Tone.WARN), pause.workInWords(), since(pause, now), "")
                .resumedBy("Resume", resume);
    }

    private static Concern ofPause(String account, PauseView pause, Instant now) {
        var badge = new Badge("Account paused", Tone.WARN);
        return Concern.of(Rank.PAUSE, badge, subjectOf(account, pause), since(pause, now), "", Link.toAccount(account))
                .resumedBy("Resume", resumePathOf(account));
    }

    private Concern ofBreaker(String account) {
        Optional<String> code = accounts.named(account).flatMap(health::lastFaultCodeOf);
        String cause = code.map(found -> codes.describe(account, found) + ". ").orElse("");
        return Concern.of(
                Rank.CAUSE,
                new Badge("Account failing", Tone.BAD),
                account,
                cause + "Most calls fail, so its work waits or goes to another account until they pass again.",
                code.flatMap(found -> codes.nextStep(account, found)).orElse("Look at the provider's status page."),
                Link.toAccount(account),
                Link.toRunbook(Alert.Kind.BREAKER_OPEN));
    }

    private Concern ofIncident(String account, PauseView incident, Instant now) {
        Optional<String> code = codeIn(incident.reason());
        Optional<Duration> wait = incident.waitLeft(now);
        boolean untried =
                requireNonNull(incident.nextProbeAt()).plus(PROBE_OVERDUE).isBefore(now);
        String cause =
                code.map(found -> codes.describe(account, found)).orElse(StringUtils.capitalize(incident.reason()))
                        + (incident.reason().startsWith(AccountHealth.REFUSED_IN_A_ROW)
                                ? ", for many recipients in a row"
                                : "");
        String course = wait.map(left -> "It asked the hub to wait, for another " + Formats.of(left) + ".")
                .orElse(
                        untried
                                ? "Nothing has tried it lately, so it may be mended already. The next message or a test will tell."
                                : "Waiting work is kept, and goes out as soon as a call passes.");
        String byDefault = "Check the account with its provider"
                + accounts.fileOf(account).map(file -> ", and " + file).orElse("") + ".";
        return Concern.of(
                        Rank.CAUSE,
                        new Badge("Account paused", untried ? Tone.WARN : Tone.BAD),
                        subjectOf(account, incident),
                        cause + ". This began " + Concern.ago(incident.since(), now) + ". " + course,
                        wait.isPresent()
                                ? ""
                                : code.flatMap(found -> codes.nextStep(account, found))
                                        .orElse(byDefault),
                        Link.toAccount(account),
                        Link.toRunbook(Alert.Kind.ACCOUNT_PAUSED))
                .resumedBy("Try again", resumePathOf(account));
    }

    static Optional<String> codeIn(String reason) {
        return QUOTED_CODE.matcher(reason).results().findFirst().map(found -> found.group(1));
    }

    private static String subjectOf(String account, PauseView pause) {
        return pause.onAllWork() ? account : account + ", for " + pause.workInWords();
    }

    private static String resumePathOf(String account) {
        return "/console/accounts/" + account + "/resume";
    }

    private static String since(PauseView pause, Instant now) {
        return StringUtils.capitalize(pause.reason()) + ", " + Concern.ago(pause.since(), now) + ".";
    }
}

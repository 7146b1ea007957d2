package dev.barid.console.pages.catalog;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.template.ParamSpec;
import dev.barid.console.view.Fact;
import dev.barid.infra.EnumNames;
import java.util.List;

/** A notification type, as the catalog pages describe it. */
record TypeRow(NotificationType type) {
    record Param(String param, String kind, boolean secret, String defaultValue) {}

    String channels() {
        SendingRules rules = type.rules();
        return rules.channels().stream()
                .map(first -> rules.fallbackChainFrom(first).stream()
                        .map(Channel::toString)
                        .collect(joining(" → ")))
                .collect(joining(", "));
    }

    /** A secret's default is a secret too. */
    List<Param> params() {
        return type.params().byName().entrySet().stream()
                .map(param -> {
                    ParamSpec spec = param.getValue();
                    Object defaultValue = spec.defaultValue();
                    return new Param(
                            param.getKey(),
                            EnumNames.of(spec.kind()),
                            spec.secret(),
                            defaultValue == null
                                    ? "required"
                                    : spec.secret()
                                            ? "hidden"
                                            : defaultValue.toString().isEmpty() ? "empty" : defaultValue.toString());
                })
                .toList();
    }

    List<Fact> facts() {
        SendingRules rules = type.rules();
        return Fact.list(
                Fact.of("Class", rules.trafficClass()),
                Fact.of("Channels", channels()),
                Fact.of("Falls back after", rules.fallbackAfter()),
                Fact.of("Time to live", type.ttl()),
                Fact.of("Attempts", rules.maxAttempts()),
                Fact.of("Fails over", rules.failover() ? "yes" : "no"),
                Fact.of(
                        "When unknown",
                        rules.repeatsUnknown() ? "repeats, and may arrive twice" : "waits for a receipt"),
                Fact.of(
                        "Consent",
                        rules.optIn()
                                ? "needs a yes"
                                : rules.respectsOptOuts() ? "heeds opt-outs" : "exempt from opt-outs"),
                Fact.of("Quiet hours", rules.respectsQuietHours() ? "kept" : "exempt"),
                Fact.of("Order", rules.ordered() ? "kept for each user" : null),
                Fact.of("Frequency cap", rules.frequencyCap()),
                Fact.of("Dedupe window", rules.dedupeWindow()));
    }
}

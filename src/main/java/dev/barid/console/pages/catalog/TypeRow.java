package dev.barid.console.pages.catalog;

import static java.util.stream.Collectors.joining;

import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.template.ParamSpec;
import dev.barid.console.view.Fact;
import dev.barid.infra.EnumNames;
import dev.barid.workflow.view.StepTexts;
import java.util.List;
import java.util.stream.Stream;

/** A notification type, as the catalog pages describe it. */
record TypeRow(NotificationType type) {
    record Param(String param, String kind, boolean secret, String defaultValue) {
        /** A secret's default is a secret too. */
        static Param of(String name, ParamSpec spec) {
            Object value = spec.defaultValue();
            String shown = value == null ? "required" : spec.secret() ? "hidden" : value.toString();
            return new Param(name, EnumNames.of(spec.kind()), spec.secret(), shown.isEmpty() ? "empty" : shown);
        }
    }

    String channels() {
        SendingRules rules = type.rules();
        return rules.channels().stream()
                .map(first -> rules.fallbackChainFrom(first).stream()
                        .map(Channel::toString)
                        .collect(joining(" → ")))
                .collect(joining(", "));
    }

    /** Empty for a type with no runs. */
    List<String> steps() {
        return Stream.ofNullable(type.workflow())
                .flatMap(workflow -> workflow.steps().stream())
                .map(StepTexts::describe)
                .toList();
    }

    List<Param> params() {
        return type.params().byName().entrySet().stream()
                .map(param -> Param.of(param.getKey(), param.getValue()))
                .toList();
    }

    List<Fact> facts() {
        SendingRules rules = type.rules();
        String whenUnknown =
                rules.repeatsUnknown() ? "sends it again, so it may arrive twice" : "does not send it again";
        String optOuts = rules.respectsOptOuts() ? "heeds opt-outs" : "exempt from opt-outs";
        return Fact.list(
                new Fact("Class", rules.trafficClass()),
                new Fact("Channels", channels()),
                new Fact("Tries the next channel after", rules.fallbackAfter()),
                new Fact("Expires after", type.ttl()),
                new Fact("Most tries", rules.maxAttempts()),
                new Fact("Tries other providers", rules.failover() ? "yes" : "no"),
                new Fact("If it may have gone out", whenUnknown),
                new Fact("Consent", rules.optIn() ? "needs a yes" : optOuts),
                new Fact("Quiet hours", rules.respectsQuietHours() ? "kept" : "exempt"),
                new Fact("Order", rules.ordered() ? "kept for each user" : null),
                new Fact("Most for one person", rules.frequencyCap()),
                new Fact("No repeat within", rules.dedupeWindow()));
    }
}

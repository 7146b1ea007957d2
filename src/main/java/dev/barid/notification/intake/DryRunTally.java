package dev.barid.notification.intake;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Channel;
import dev.barid.catalog.ParamSpecs;
import dev.barid.catalog.Params;
import dev.barid.catalog.Part;
import dev.barid.notification.Member;
import dev.barid.notification.Trial;
import dev.barid.notification.audience.Audience;
import dev.barid.notification.delivery.Delivery;
import dev.barid.notification.delivery.StatusReason;
import dev.barid.platform.input.Fault;
import dev.barid.policy.SmsLength;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Adds a dry run's deliveries up. */
final class DryRunTally {
    private static final int EXAMPLES_A_REASON = 100;

    private final Map<Channel, Integer> wouldSend = new EnumMap<>(Channel.class);
    private final Map<StatusReason, Integer> suppressed = new EnumMap<>(StatusReason.class);
    private final Map<Channel, Map<String, Object>> sample = new EnumMap<>(Channel.class);
    private final List<DryRun.Example> examples = new ArrayList<>();
    private final Trial trial;
    private final ParamSpecs specs;
    private final Params shared;
    private DryRun.Sms sms = new DryRun.Sms(0, 0, 0);

    private int deferred;

    DryRunTally(Trial trial, ParamSpecs specs, Params shared) {
        this.trial = trial;
        this.specs = specs;
        this.shared = shared;
    }

    void count(Delivery delivery, Member member, @Nullable String locale) {
        Channel channel = delivery.plan().channel();
        if (delivery.state().isPending()) {
            wouldSend.merge(channel, 1, Integer::sum);
            deferred += delivery.isReady() ? 0 : 1;
            countContent(channel, member, locale);
            return;
        }
        StatusReason reason = requireNonNull(delivery.reason());
        if (suppressed.merge(reason, 1, Integer::sum) <= EXAMPLES_A_REASON) {
            var faults = new ArrayList<Fault>();
            if (reason == StatusReason.INVALID_PARAMS) {
                trial.paramsOf(member, locale, faults::add);
            }
            examples.add(new DryRun.Example(
                    member.row(),
                    member.contact().userId(),
                    channel,
                    reason,
                    faults.isEmpty() ? null : faults.get(0).toString()));
        }
    }

    private void countContent(Channel channel, Member member, @Nullable String locale) {
        Supplier<Params> own = () -> specs.pick(member.columns(), checkedBefore -> {});
        sample.computeIfAbsent(
                channel,
                any -> trial.render(channel, locale, masked(shared.and(own.get())))
                        .fields());
        if (channel == Channel.SMS) {
            sms = sms.plus(SmsLength.of(trial.render(channel, locale, own.get()).get(Part.BODY)));
        }
    }

    /** An audience's secrets were given to be sent, not to be read back. */
    private Params masked(Params params) {
        var hidden = new HashMap<String, Object>();
        specs.secretOf(params).values().forEach((name, value) -> hidden.put(name, mask(value)));
        return params.and(new Params(hidden));
    }

    private static Object mask(Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(DryRunTally::mask).toList();
        }
        if (value instanceof Map<?, ?> fields) {
            return fields.entrySet().stream().collect(toMap(Map.Entry::getKey, field -> mask(field.getValue())));
        }
        return value instanceof String text ? "*".repeat(text.length()) : value;
    }

    DryRun resultFor(Audience audience) {
        examples.sort(Comparator.comparingInt(DryRun.Example::row));
        return new DryRun(
                audience.size(),
                audience.withoutZone(),
                wouldSend,
                deferred,
                suppressed,
                examples,
                sample,
                sms.segments() == 0 ? null : sms);
    }
}

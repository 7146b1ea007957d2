package dev.barid.notification.preview;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.audience.Audience;
import dev.barid.catalog.Channel;
import dev.barid.catalog.template.MessagePart;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.RecipientValues;
import dev.barid.catalog.template.RenderFailure;
import dev.barid.catalog.template.SmsLength;
import dev.barid.delivery.Delivery;
import dev.barid.delivery.StatusReason;
import dev.barid.infra.input.Fault;
import dev.barid.notification.model.AudienceMember;
import dev.barid.notification.model.RenderCheck;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

final class DryRunCounter {
    private static final int EXAMPLES_PER_REASON = 100;

    private final Map<Channel, Integer> wouldSend = new EnumMap<>(Channel.class);
    private final Map<StatusReason, Integer> suppressed = new EnumMap<>(StatusReason.class);
    private final Map<Channel, Map<String, Object>> sample = new EnumMap<>(Channel.class);
    private final List<DryRun.Example> examples = new ArrayList<>();
    private final RenderCheck renderCheck;
    private final ParamSpecs specs;
    private DryRun.Sms sms = new DryRun.Sms(0, 0, 0);
    private int deferred;

    DryRunCounter(RenderCheck renderCheck) {
        this.renderCheck = renderCheck;
        this.specs = renderCheck.snapshot().params();
    }

    void count(Delivery delivery, AudienceMember member, RecipientValues recipient) {
        Channel channel = delivery.plan().channel();
        if (delivery.state().isPending()) {
            wouldSend.merge(channel, 1, Integer::sum);
            deferred += delivery.isReady() ? 0 : 1;
            countContent(channel, member, recipient);
            return;
        }
        StatusReason reason = requireNonNull(delivery.reason());
        if (suppressed.merge(reason, 1, Integer::sum) <= EXAMPLES_PER_REASON) {
            var faults = new ArrayList<Fault>();
            if (reason == StatusReason.INVALID_PARAMS) {
                renderCheck.paramsOf(member, recipient, faults::add);
            }
            String detail = faults.isEmpty() ? null : faults.get(0).toString();
            examples.add(new DryRun.Example(member.row(), member.contact().userId(), channel, reason, detail));
        }
    }

    private void countContent(Channel channel, AudienceMember member, RecipientValues recipient) {
        Supplier<Params> own = () -> specs.readColumns(member.columns(), checkedBefore -> {});
        if (!sample.containsKey(channel)) {
            Params masked = withSecretsMasked(renderCheck.shared().overriddenBy(own.get()));
            sample.put(channel, sampleOf(channel, recipient, masked));
        }
        if (channel == Channel.SMS) {
            sms = sms.plus(SmsLength.of(
                    renderCheck.render(channel, recipient, own.get()).get(MessagePart.BODY)));
        }
    }

    /** Empty where a mask is no valid value, as in a picture's link or a reply address. */
    private Map<String, Object> sampleOf(Channel channel, RecipientValues recipient, Params masked) {
        try {
            return renderCheck.render(channel, recipient, masked).fields();
        } catch (RenderFailure maskDoesNotFit) {
            return Map.of();
        }
    }

    /** Masks secret parameters, so that a dry run cannot be used to read them back from an audience. */
    private Params withSecretsMasked(Params params) {
        var hidden = new HashMap<String, Object>();
        specs.secretOf(params).values().forEach((name, value) -> hidden.put(name, mask(value)));
        return params.overriddenBy(new Params(hidden));
    }

    private static Object mask(Object value) {
        if (value instanceof List<?> items) {
            return items.stream().map(DryRunCounter::mask).toList();
        }
        if (value instanceof Map<?, ?> fields) {
            return fields.entrySet().stream().collect(toMap(Map.Entry::getKey, field -> mask(field.getValue())));
        }
        return value instanceof String text ? "*".repeat(text.length()) : value;
    }

    DryRun resultFor(Audience audience) {
        examples.sort(Comparator.comparingInt(DryRun.Example::row));
        DryRun.Sms smsIfAny = sms.segments() == 0 ? null : sms;
        return new DryRun(
                audience.size(), audience.withoutZone(), wouldSend, deferred, suppressed, examples, sample, smsIfAny);
    }
}

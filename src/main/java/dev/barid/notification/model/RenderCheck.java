package dev.barid.notification.model;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.RenderFailure;
import dev.barid.infra.input.Fault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tries whether each recipient's parameters make a message that could be sent. */
public final class RenderCheck {
    private static final int MAX_CACHED = 1_000;

    /** Longer parameters are rendered each time, as remembering them would keep them all in memory. */
    private static final int MAX_CACHED_LENGTH = 1_000;

    private record Variant(@Nullable String locale, Params own) {}

    private final Map<Variant, Optional<RenderFailure>> tried = new HashMap<>();
    private final TypeSnapshot snapshot;
    private final Params shared;
    private final String link;

    private final int longestSms;

    RenderCheck(TypeSnapshot snapshot, Params shared, String link, int longestSms) {
        this.longestSms = longestSms;
        this.snapshot = snapshot;
        this.shared = shared;
        this.link = link;
    }

    /** The member's own parameters. Each fault names a parameter, or nothing if none is to blame. */
    public Params paramsOf(AudienceMember member, @Nullable String locale, Consumer<Fault> faults) {
        var found = new ArrayList<Fault>();
        Params own = snapshot.params().readColumns(member.columns(), found::add);
        snapshot.params().missingFrom(shared.overriddenBy(own)).forEach(name -> found.add(new Fault(name, "is empty")));
        if (found.isEmpty()) {
            failureOf(locale, own)
                    .ifPresent(failure -> found.add(new Fault(failure.param().orElse(""), failure.reason())));
        }
        found.forEach(faults);
        return own;
    }

    /** Every channel is tried whatever addresses are given, so a recipient is valid or not for reasons of its own. */
    public Optional<RenderFailure> failureOf(@Nullable String locale, Params own) {
        var variant = new Variant(locale, own);
        if (!isShort(own)) {
            return render(variant);
        }
        if (tried.size() >= MAX_CACHED) {
            tried.clear();
        }
        return tried.computeIfAbsent(variant, this::render);
    }

    private static boolean isShort(Params own) {
        return own.values().values().stream()
                        .mapToLong(value -> value.toString().length())
                        .sum()
                <= MAX_CACHED_LENGTH;
    }

    public MessageContent render(Channel channel, @Nullable String locale, Params own) {
        MessageContent content = snapshot.render(channel, locale, shared.overriddenBy(own), link);
        if (channel == Channel.SMS && content.get(MessagePart.BODY).length() > longestSms) {
            throw new RenderFailure("the sms body would be longer than the " + longestSms
                    + " characters that this tenant's providers take");
        }
        return content;
    }

    private Optional<RenderFailure> render(Variant variant) {
        try {
            snapshot.rules().allChannels().forEach(channel -> render(channel, variant.locale(), variant.own()));
            return Optional.empty();
        } catch (RenderFailure failure) {
            return Optional.of(failure);
        }
    }
}

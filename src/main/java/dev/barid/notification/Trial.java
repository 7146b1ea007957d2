package dev.barid.notification;

import dev.barid.catalog.Channel;
import dev.barid.catalog.Content;
import dev.barid.catalog.Edition;
import dev.barid.catalog.Params;
import dev.barid.catalog.Part;
import dev.barid.catalog.RenderFailure;
import dev.barid.platform.input.Fault;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Tries whether each recipient's parameters make a message that could be sent. */
public final class Trial {
    private static final int REMEMBERED = 1_000;

    /** Longer parameters are rendered each time, as remembering them would keep them all in memory. */
    private static final int LONGEST_REMEMBERED = 1_000;

    private record Variant(@Nullable String locale, Params own) {}

    private final Map<Variant, Optional<RenderFailure>> tried = new HashMap<>();
    private final Edition edition;
    private final Params shared;
    private final String link;

    private final int longestSms;

    Trial(Edition edition, Params shared, String link, int longestSms) {
        this.longestSms = longestSms;
        this.edition = edition;
        this.shared = shared;
        this.link = link;
    }

    /** The member's own parameters. Each fault names a parameter, or nothing if none is to blame. */
    public Params paramsOf(Member member, @Nullable String locale, Consumer<Fault> faults) {
        var found = new ArrayList<Fault>();
        Params own = edition.params().pick(member.columns(), found::add);
        edition.params().missingFrom(shared.and(own)).forEach(name -> found.add(new Fault(name, "is empty")));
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
        if (tried.size() >= REMEMBERED) {
            tried.clear();
        }
        return tried.computeIfAbsent(variant, this::render);
    }

    private static boolean isShort(Params own) {
        return own.values().values().stream()
                        .mapToLong(value -> value.toString().length())
                        .sum()
                <= LONGEST_REMEMBERED;
    }

    public Content render(Channel channel, @Nullable String locale, Params own) {
        Content content = edition.render(channel, locale, shared.and(own), link);
        if (channel == Channel.SMS && content.get(Part.BODY).length() > longestSms) {
            throw new RenderFailure("the sms body would be longer than the " + longestSms
                    + " characters that this tenant's providers take");
        }
        return content;
    }

    private Optional<RenderFailure> render(Variant variant) {
        try {
            edition.rules().allChannels().forEach(channel -> render(channel, variant.locale(), variant.own()));
            return Optional.empty();
        } catch (RenderFailure failure) {
            return Optional.of(failure);
        }
    }
}

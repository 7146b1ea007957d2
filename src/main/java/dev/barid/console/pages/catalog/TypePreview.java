package dev.barid.console.pages.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.DigestContent;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.catalog.template.MessageTemplate;
import dev.barid.catalog.template.ParamKind;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.RecipientValues;
import dev.barid.catalog.template.RenderFailure;
import dev.barid.catalog.template.Renderer;
import dev.barid.console.view.Fact;
import dev.barid.console.view.SampleMessage;
import dev.barid.console.view.SelectOption;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One version of a type, as one of its {@code senders} would send it in one language. Each value is rendered as its name
 * in brackets, so that a preview needs no data and shows none.
 */
record TypePreview(
        NotificationType type,
        List<String> senders,
        Tenant tenant,
        int version,
        @Nullable String locale) {
    private static final Pattern NAME = Pattern.compile("\\{\\{\\W*([\\w.]+)\\s*}}");

    /** @param step from 1; null for a type with no runs */
    record ChannelPreview(
            @Nullable Integer step,
            Channel channel,
            @Nullable SampleMessage sample,
            @Nullable String failure,
            List<Fact> source) {}

    TypeRow row() {
        return new TypeRow(type);
    }

    List<SelectOption> tenants() {
        return SelectOption.among(senders.stream(), tenant.name());
    }

    List<SelectOption> versions() {
        return SelectOption.among(type.versions().keySet().stream(), version);
    }

    List<SelectOption> locales() {
        return SelectOption.among(
                snapshot().sends().stream()
                        .flatMap(send -> send.templates().locales().keySet().stream())
                        .distinct()
                        .sorted(),
                locale);
    }

    String query() {
        return "?tenant=" + tenant.name() + "&version=" + version + "&locale=" + requireNonNullElse(locale, "");
    }

    List<ChannelPreview> previews() {
        return snapshot().sends().stream()
                .flatMap(
                        send -> send.rules().allChannels().stream().distinct().map(channel -> previewOf(send, channel)))
                .toList();
    }

    /** @param step from 1; null for the first that sends an e-mail */
    Optional<String> htmlMail(@Nullable Integer step) {
        return snapshot().sends().stream()
                .filter(send -> send.rules().allChannels().contains(Channel.EMAIL))
                .filter(send -> step == null || step.equals(numberOf(send)))
                .findFirst()
                .filter(send -> previewOf(send, Channel.EMAIL).sample() != null)
                .flatMap(send -> render(send, Channel.EMAIL).find(MessagePart.HTML));
    }

    private static @Nullable Integer numberOf(TypeSnapshot send) {
        return send.step() == null ? null : send.step() + 1;
    }

    private TypeSnapshot snapshot() {
        return type.snapshot(version, tenant);
    }

    private ChannelPreview previewOf(TypeSnapshot send, Channel channel) {
        List<Fact> source = Fact.ofEntries(
                new TreeMap<>(send.templates().choose(channel, locale).parts()));
        try {
            return new ChannelPreview(
                    numberOf(send),
                    channel,
                    SampleMessage.from(channel, render(send, channel).fields()),
                    null,
                    source);
        } catch (RenderFailure failure) {
            return new ChannelPreview(numberOf(send), channel, null, failure.reason(), source);
        }
    }

    private MessageContent render(TypeSnapshot snapshot, Channel channel) {
        MessageTemplate template = snapshot.templates().choose(channel, locale);
        var values = new HashMap<String, Object>();
        // A name within a loop is a field of the list's items, which the type does not declare. Mustache looks such a
        // name up outside the loop too, so a top-level placeholder serves.
        template.sources()
                .flatMap(source -> NAME.matcher(source).results())
                .filter(name -> !name.group(1).startsWith(Renderer.TENANT + ".")
                        && !name.group(1).startsWith(Renderer.UNREAD_COUNT)
                        && !name.group(1).startsWith(DigestContent.NAME + "."))
                .forEach(name -> values.put(name.group(1), "[" + name.group(1) + "]"));
        snapshot.params()
                .byName()
                .forEach((name, spec) ->
                        values.put(name, spec.kind() == ParamKind.LIST ? List.of("[" + name + "]") : "[" + name + "]"));
        // URL encoding is off, so that the placeholders stay readable inside links.
        return snapshot.withoutLinkEncoding()
                .render(channel, RecipientValues.in(locale), new Params(values), "[" + Renderer.UNSUBSCRIBE_URL + "]");
    }
}

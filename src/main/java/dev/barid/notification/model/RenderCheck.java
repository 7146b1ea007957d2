package dev.barid.notification.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.DigestContent;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.RecipientValues;
import dev.barid.catalog.template.RenderFailure;
import dev.barid.infra.input.Fault;
import dev.barid.recipient.Contact;
import dev.barid.recipient.UserDirectory;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Checks that each recipient's parameters render into a sendable message, for one notification. */
public final class RenderCheck {
    private static final int MAX_CACHED = 1_000;

    /** Results for longer parameters are not cached, as the cache would keep the parameters in memory. */
    private static final int MAX_CACHED_LENGTH = 1_000;

    private record Variant(RecipientValues recipient, Params own) {}

    private final Map<Variant, Optional<RenderFailure>> results = new HashMap<>();
    private final Map<Integer, RenderCheck> steps = new HashMap<>();
    private final TypeSnapshot snapshot;
    private final Params shared;
    private final Params sharedSecrets;
    private final long sharedLength;
    private final String unsubscribeUrl;
    private final int maxSmsLength;

    RenderCheck(TypeSnapshot snapshot, Params shared, String unsubscribeUrl, int maxSmsLength) {
        this.snapshot = snapshot;
        this.shared = shared;
        this.sharedSecrets = snapshot.params().secretOf(shared);
        this.sharedLength = lengthOf(shared);
        this.unsubscribeUrl = unsubscribeUrl;
        this.maxSmsLength = maxSmsLength;
    }

    public TypeSnapshot snapshot() {
        return snapshot;
    }

    public Params shared() {
        return shared;
    }

    public Params sharedSecrets() {
        return sharedSecrets;
    }

    public long sharedLength() {
        return sharedLength;
    }

    /** What its messages take from this recipient, and no more, so that equal messages are checked once. */
    public RecipientValues valuesOf(String tenant, Contact given, UserDirectory directory) {
        Contact contact = directory.complete(tenant, given);
        Params attributes = directory.attributesOf(tenant, given);
        if (!attributes.values().isEmpty()) {
            attributes = attributes.only(snapshot.templates().attributeNames()::contains);
        }
        return new RecipientValues(contact.locale(), snapshot.showsTimes() ? contact.timeZone() : null, attributes);
    }

    /** The check of one of the workflow's send steps. */
    public RenderCheck ofStep(int step) {
        return steps.computeIfAbsent(
                step, index -> new RenderCheck(snapshot.ofStep(index), shared, unsubscribeUrl, maxSmsLength));
    }

    /** A check for each send step, or this one for a type with no runs. */
    public List<RenderCheck> ofSends() {
        return snapshot.hasSteps()
                ? requireNonNull(snapshot.workflow()).sendSteps().stream()
                        .map(this::ofStep)
                        .toList()
                : List.of(this);
    }

    /** Adds a digest to the shared parameters. If a message would be too long, it gets fewer items, and the same count. */
    public RenderCheck withDigest(DigestContent digest, RecipientValues recipient, Params own) {
        var check = new RenderCheck(snapshot, shared.overriddenBy(digest.asParam()), unsubscribeUrl, maxSmsLength);
        int items = digest.items().size();
        return items == 0 || check.failureOf(recipient, own).isEmpty()
                ? check
                : withDigest(digest.withFirstItems(items / 2), recipient, own);
    }

    /** Reads and checks the member's own parameters. A fault's path is the parameter to blame, or empty. */
    public Params paramsOf(AudienceMember member, RecipientValues recipient, Consumer<Fault> faults) {
        var found = new ArrayList<Fault>();
        Params own = snapshot.params().readColumns(member.columns(), found::add);
        snapshot.params().missingFrom(shared.overriddenBy(own)).forEach(name -> found.add(new Fault(name, "is empty")));
        if (found.isEmpty()) {
            failureOf(recipient, own)
                    .ifPresent(failure -> found.add(new Fault(failure.param().orElse(""), failure.reason())));
        }
        found.forEach(faults);
        return own;
    }

    /** Renders every channel, so that a recipient's validity does not depend on which addresses it has. */
    public Optional<RenderFailure> failureOf(RecipientValues recipient, Params own) {
        var variant = new Variant(recipient, own);
        if (lengthOf(own) + lengthOf(recipient.attributes()) > MAX_CACHED_LENGTH) {
            return render(variant);
        }
        if (results.size() >= MAX_CACHED) {
            results.clear();
        }
        return results.computeIfAbsent(variant, this::render);
    }

    /** About how many characters the values hold. */
    public static long lengthOf(Params params) {
        long length = 0;
        for (Object value : params.values().values()) {
            length += value.toString().length();
        }
        return length;
    }

    public MessageContent render(Channel channel, RecipientValues recipient, Params own) {
        MessageContent content = snapshot.render(channel, recipient, shared.overriddenBy(own), unsubscribeUrl);
        if (channel == Channel.SMS && content.get(MessagePart.BODY).length() > maxSmsLength) {
            throw new RenderFailure("the sms body would be longer than the " + maxSmsLength
                    + " characters that this tenant's providers take");
        }
        return content;
    }

    /** The message on each of its channels, as the API shows it. */
    public Map<Channel, Map<String, Object>> renderAll(RecipientValues recipient) {
        return snapshot.rules().allChannels().stream()
                .collect(toMap(
                        channel -> channel,
                        channel -> render(channel, recipient, Params.NONE).fields()));
    }

    private Optional<RenderFailure> render(Variant variant) {
        if (snapshot.hasSteps()) {
            return ofSends().stream()
                    .flatMap(step -> step.failureOf(variant.recipient(), variant.own()).stream())
                    .findFirst();
        }
        try {
            snapshot.rules().allChannels().forEach(channel -> render(channel, variant.recipient(), variant.own()));
            return Optional.empty();
        } catch (RenderFailure failure) {
            return Optional.of(failure);
        }
    }
}

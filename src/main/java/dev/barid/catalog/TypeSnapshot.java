package dev.barid.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.template.DigestContent;
import dev.barid.catalog.template.LocaleRanking;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.ParamKind;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.RecipientValues;
import dev.barid.catalog.template.RenderFailure;
import dev.barid.catalog.template.Renderer;
import dev.barid.catalog.template.ValueFormatter;
import dev.barid.catalog.template.Variables;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One version of a type for one tenant, frozen when a notification is accepted.
 *
 * @param encodesLinks null in older snapshots, whose callers percent-encoded the values in links themselves
 * @param defaults null if no parameter is written for a locale
 * @param step set if this is the snapshot of one of the workflow's sends, which that step's deliveries carry
 */
public record TypeSnapshot(
        @JsonProperty("rules") SendingRules rules,
        @JsonProperty("params") ParamSpecs params,
        @JsonProperty("templates") TemplateSet templates,
        @JsonProperty("tenant_vars") Map<String, String> tenantVars,
        @JsonProperty("encodes_links") @Nullable Boolean encodesLinks,

        @JsonProperty("workflow") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        Workflow workflow,

        @JsonProperty("step") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        Integer step,

        @JsonProperty("defaults") @JsonInclude(JsonInclude.Include.NON_NULL)
        RecipientValues.@Nullable Defaults defaults) {

    public TypeSnapshot(SendingRules rules, ParamSpecs params, TemplateSet templates, Map<String, String> tenantVars) {
        this(rules, params, templates, tenantVars, true, null, null, null);
    }

    /** Whether it is a type with {@code steps}, and not one of their sends. */
    public boolean hasSteps() {
        return workflow != null && step == null;
    }

    public boolean makesRuns() {
        return hasSteps() || rules.fallsBack();
    }

    /** What its runs go through. A type with a {@code fallback} is a workflow of two steps. */
    public List<WorkflowStep> steps() {
        return workflow != null
                ? workflow.steps()
                : List.of(new WorkflowStep.Send(rules.channels(), null, List.of(), null), new WorkflowStep.Fallback());
    }

    /** A send step as a type of its own, with only its channels, its templates and the secrets that those use. */
    public TypeSnapshot ofStep(int index) {
        WorkflowStep.Send send = requireNonNull(workflow).sendAt(index);
        return new TypeSnapshot(
                rules.withChannels(send.channels()),
                params.withOnlySecrets(send.secrets()),
                templates.variant(send.template()).orElseThrow(),
                tenantVars,
                encodesLinks,
                workflow,
                index,
                defaults);
    }

    /** The snapshots that its deliveries can carry, in the order of their steps. */
    public List<TypeSnapshot> sends() {
        return hasSteps()
                ? requireNonNull(workflow).sendSteps().stream()
                        .map(this::ofStep)
                        .toList()
                : List.of(this);
    }

    /** The channels on which every recipient gets a delivery at the start. */
    public List<Channel> openingChannels() {
        if (workflow == null) {
            return rules.channels();
        }
        return workflow.opensAt(requireNonNullElse(step, 0))
                ? workflow.sendAt(0).channels()
                : List.of();
    }

    public TypeSnapshot withoutLinkEncoding() {
        return new TypeSnapshot(rules, params, templates, tenantVars, false, workflow, step, defaults);
    }

    /** @throws RenderFailure if the result could not be sent */
    public MessageContent render(Channel channel, RecipientValues recipient, Params values, String unsubscribeUrl) {
        MessageContent content = Renderer.render(
                channel.toString(),
                templates.choose(channel, recipient.locale()),
                new Variables(
                        formatted(values, channel, recipient),
                        tenantVars,
                        recipient.attributes(),
                        unsubscribeUrl,
                        () -> formatterFor(channel, recipient).count(recipient.unreadCount())),
                Boolean.TRUE.equals(encodesLinks));
        channel.spec().checkSize(content);
        return content;
    }

    private Params formatted(Params values, Channel channel, RecipientValues recipient) {
        boolean hasDigest = workflow != null && workflow.digestStep().isPresent();
        if (defaults == null && !hasDigest) {
            return values;
        }
        ValueFormatter formatter = formatterFor(channel, recipient);
        Params formatted = params.format(values, formatter);
        if (!hasDigest) {
            return formatted;
        }
        // A message that stands for one event, such as a leading one, has a digest of that event alone.
        DigestContent digest =
                DigestContent.in(values).orElseGet(() -> new DigestContent(1, List.of(params.nonSecretOf(values))));
        return formatted.overriddenBy(digest.asVariable(params, formatter));
    }

    private ValueFormatter formatterFor(Channel channel, RecipientValues recipient) {
        String language =
                requireNonNullElse(templates.localeFor(channel, recipient.locale()), LocaleRanking.DEFAULT_LANGUAGE);
        return new ValueFormatter(
                requireNonNullElse(recipient.locale(), defaults == null ? language : defaults.locale()),
                requireNonNullElse(recipient.zone(), defaults == null ? ZoneOffset.UTC : defaults.zone()),
                language);
    }

    /** Whether its push needs the inbox's count. A parameter of that name takes its place. */
    public boolean showsUnreadCount() {
        return templates.namesUnreadCount(Channel.PUSH) && !params.byName().containsKey(Renderer.UNREAD_COUNT);
    }

    /** Whether a message depends on its recipient's time zone. */
    public boolean showsTimes() {
        return defaults != null && params.has(ParamKind.DATETIME::equals);
    }

    /** Each request looks its snapshot up, and hashing the templates would cost more than comparing them. */
    @Override
    public int hashCode() {
        return Objects.hash(rules.type(), tenantVars, step);
    }
}

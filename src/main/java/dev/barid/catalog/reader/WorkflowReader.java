package dev.barid.catalog.reader;

import static java.util.Objects.requireNonNull;

import dev.barid.catalog.Channel;
import dev.barid.catalog.MessageOutcome;
import dev.barid.catalog.StepCondition;
import dev.barid.catalog.TemplateSet;
import dev.barid.catalog.Workflow;
import dev.barid.catalog.WorkflowStep;
import dev.barid.catalog.WorkflowStep.Digest;
import dev.barid.catalog.WorkflowStep.Send;
import dev.barid.catalog.WorkflowStep.Wait;
import dev.barid.catalog.template.DigestContent;
import dev.barid.catalog.template.MessageTemplate;
import dev.barid.catalog.template.ParamSpecs;
import dev.barid.infra.Durations;
import dev.barid.infra.input.Field;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads a type's {@code steps}, and rejects each step that could not work. */
final class WorkflowReader {
    /** Of all the waits and the digest of one workflow together. */
    static final Duration MAX_WAITS = Duration.ofDays(366);

    private static final int MAX_STEPS = 20;

    private record Entry(Field field, WorkflowStep step) {}

    private final Field file;
    private final Field steps;
    private final List<Entry> entries = new ArrayList<>();

    WorkflowReader(Field file) {
        this.file = file;
        this.steps = file.at("steps");
        List<Field> items = steps.items();
        steps.rejectIf(
                isPresent() && (items.isEmpty() || items.size() > MAX_STEPS),
                "must hold from 1 to " + MAX_STEPS + " steps");
        items.stream()
                .limit(MAX_STEPS)
                .forEach(item -> StepReader.read(item).ifPresent(step -> entries.add(new Entry(item, step))));
    }

    boolean isPresent() {
        return steps.isPresent();
    }

    boolean hasDigest() {
        return entries.stream().anyMatch(entry -> entry.step() instanceof Digest);
    }

    List<Channel> channels() {
        Field channels = file.at("channels");
        channels.rejectIf(channels.isPresent(), "cannot be given beside steps; make it a send step");
        return channelsOf(entries.stream().map(Entry::step));
    }

    private static List<Channel> channelsOf(Stream<WorkflowStep> steps) {
        return steps.flatMap(step -> step instanceof Send send ? send.channels().stream() : Stream.empty())
                .distinct()
                .toList();
    }

    /** Returns null for a type that only sends its own templates once, which needs no runs. */
    @Nullable
    Workflow finish(Duration ttl, ParamSpecs params, Map<Integer, TemplateSet> versions) {
        if (entries.isEmpty()) {
            return null;
        }
        var resolved = new ArrayList<WorkflowStep>();
        for (Entry entry : entries) {
            resolved.add(
                    entry.step() instanceof Send send
                            ? withSecrets(send, entry.field(), params, versions)
                            : entry.step());
        }
        if (resolved.size() == 1
                && resolved.get(0) instanceof Send only
                && only.condition() == null
                && only.template() == null) {
            return null;
        }
        var workflow = new Workflow(resolved, ttl);
        checkOtherKeys(params);
        checkOrder(workflow);
        checkTimes(workflow);
        for (int index = 0; index < entries.size(); index++) {
            checkParams(entries.get(index), params);
            checkOutcomes(workflow, index);
        }
        return workflow;
    }

    /** Also rejects the step if a version lacks one of its templates. */
    private static Send withSecrets(Send send, Field field, ParamSpecs params, Map<Integer, TemplateSet> versions) {
        var secrets = new TreeSet<String>();
        versions.forEach((version, templates) -> {
            TemplateSet used = templates.variant(send.template()).orElse(new TemplateSet(Map.of(), Map.of()));
            for (Channel channel : send.channels()) {
                String variant = send.template() == null ? "" : ".variants." + send.template();
                field.rejectIf(
                        !used.standard().containsKey(channel), "needs templates." + version + variant + "." + channel);
                used.allOf(channel)
                        .flatMap(MessageTemplate::sources)
                        .flatMap(source -> TemplateCheck.namesIn(source).stream())
                        .filter(params::isSecret)
                        .forEach(secrets::add);
            }
        });
        return new Send(send.channels(), send.template(), List.copyOf(secrets), send.condition());
    }

    private void checkOtherKeys(ParamSpecs params) {
        Field fallback = file.at("fallback");
        fallback.rejectIf(fallback.isPresent(), "cannot be given beside steps; add a send step with if: failed");
        Field ordered = file.at("ordered");
        ordered.rejectIf(ordered.node().asBoolean(false), "cannot be given beside steps, whose waits keep no order");
        file.at("params")
                .at(DigestContent.NAME)
                .rejectIf(
                        hasDigest() && params.byName().containsKey(DigestContent.NAME),
                        "needs another name, as templates read the digest by this one");
    }

    private void checkOrder(Workflow workflow) {
        Entry last = entries.get(entries.size() - 1);
        last.field().rejectIf(!(last.step() instanceof Send), "must be followed by a send step");
        entries.stream()
                .skip(workflow.digestStep().orElse(0) + 1L)
                .filter(entry -> entry.step() instanceof Digest)
                .forEach(second -> second.field().reject("is a second digest; a workflow may have one"));
    }

    private void checkTimes(Workflow workflow) {
        Duration waited = Duration.ZERO;
        for (int index = 0; index < entries.size(); index++) {
            Field field = entries.get(index).field();
            WorkflowStep step = workflow.steps().get(index);
            if (step instanceof Send send && !send.secrets().isEmpty() && waited.compareTo(workflow.ttl()) >= 0) {
                field.reject(
                        "uses the secret " + send.secrets().get(0) + " after waits of up to " + Durations.format(waited)
                                + ", but a secret lives only for the ttl of " + Durations.format(workflow.ttl()));
            }
            waited = waited.plus(step.longest());
            field.rejectIf(
                    !step.longest().isZero() && waited.compareTo(MAX_WAITS) > 0,
                    "brings the workflow's waits to over " + MAX_WAITS.toDays() + " days");
        }
    }

    private static void checkParams(Entry entry, ParamSpecs params) {
        StepCondition condition = entry.step().condition();
        if (condition != null && condition.param() != null) {
            checkParam(entry.field().at(condition.key()), condition.param(), params);
        }
        if (entry.step() instanceof Digest digest) {
            Field by = entry.field().at("digest").at("by");
            digest.by().forEach(name -> checkParam(by, name, params));
        }
    }

    private static void checkParam(Field field, String name, ParamSpecs params) {
        field.rejectIf(!params.byName().containsKey(name), "names " + name + ", which is not under params");
        field.rejectIf(params.isSecret(name), "names " + name + ", which is secret");
    }

    private void checkOutcomes(Workflow workflow, int index) {
        Field field = entries.get(index).field();
        WorkflowStep step = workflow.steps().get(index);
        if (step instanceof Wait wait && wait.until() != null) {
            checkReported(field.at("until"), wait.until(), index);
        }
        step.asksAbout().ifPresent(outcome -> {
            Field condition = field.at(requireNonNull(step.condition()).key());
            checkReported(condition, outcome, index);
            boolean hasWaited = stepsOfRunBefore(index).stream()
                    .dropWhile(earlier -> !(earlier instanceof Send))
                    .anyMatch(earlier -> !(earlier instanceof Send));
            condition.rejectIf(
                    !hasWaited && !workflow.awaitsFailureAt(index),
                    "needs a wait before it, as nothing is known of a message at the moment that it is made");
        });
    }

    private void checkReported(Field field, MessageOutcome outcome, int index) {
        List<WorkflowStep> earlier = stepsOfRunBefore(index);
        List<Channel> channels = channelsOf(earlier.stream());
        String since = earlier.size() < index ? " since the digest" : "";
        field.rejectIf(channels.isEmpty(), "asks about earlier messages, but no step has sent one" + since);
        field.rejectIf(
                channels.stream().noneMatch(outcome::canBeReportedOn),
                "asks whether a message was " + outcome + ", which " + StringUtils.join(channels, " and ")
                        + " cannot report");
    }

    /** A digest's run starts with no messages, so only the steps after a digest that is never skipped count. */
    private List<WorkflowStep> stepsOfRunBefore(int index) {
        var steps = new ArrayList<WorkflowStep>();
        for (Entry earlier : entries.subList(0, index)) {
            steps.add(earlier.step());
            if (earlier.step() instanceof Digest digest && digest.condition() == null) {
                steps.clear();
            }
        }
        return steps;
    }
}

package dev.barid.console.pages.campaigns;

import dev.barid.catalog.Caller;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.TypeSnapshot;
import dev.barid.catalog.template.ParamKind;
import dev.barid.catalog.template.ParamSpec;
import dev.barid.catalog.template.Params;
import dev.barid.console.ConsoleRequest;
import dev.barid.console.view.Formats;
import dev.barid.infra.Json;
import java.time.ZoneId;
import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;
import tools.jackson.databind.node.ObjectNode;

/** A campaign that an operator is preparing. */
record Draft(Caller caller, NotificationType type) {
    /** Begins the name of a parameter's field. */
    static final String PARAM = "param.";

    record Input(String field, String label, boolean secret, String hint, String value) {}

    String tenant() {
        return caller.tenant().name();
    }

    ZoneId zone() {
        return caller.tenant().timeZone();
    }

    String path() {
        return "/console/campaigns/new/" + tenant() + "/" + type.name();
    }

    TypeSnapshot snapshot() {
        return type.snapshot(type.versions().lastKey(), caller.tenant());
    }

    /** A list gets no input, as it can only come from the file. */
    List<Input> inputsWith(Params values) {
        return type.params().byName().entrySet().stream()
                .filter(param -> param.getValue().kind() != ParamKind.LIST)
                .map(param -> inputOf(
                        param.getKey(), param.getValue(), values.values().getOrDefault(param.getKey(), "")))
                .toList();
    }

    private static Input inputOf(String param, ParamSpec spec, Object value) {
        String label =
                Formats.label(param.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", " ")).replaceAll("(?i)\\burl\\b", "URL");
        String need = spec.defaultValue() == null ? "Needed, unless the file has it" : "Optional";
        String hint = spec.kind().isFormatted() ? "Such as " + spec.kind().sample() : need;
        return new Input(PARAM + param, label, spec.secret(), hint, spec.secret() ? "" : value.toString());
    }

    /** Its type, and the values that the form gives for everyone. */
    ObjectNode notificationOf(ConsoleRequest request) {
        ObjectNode notification = request.fields().put("notification_type", type.name());
        ObjectNode params = notification.putObject("template_params");
        type.params()
                .byName()
                .keySet()
                .forEach(param -> request.field(PARAM + param).ifPresent(value -> params.put(param, value)));
        return notification;
    }

    /** Changes when a reload changes what the messages would say. */
    String templatesDigest() {
        return DigestUtils.sha256Hex(Json.bytes(snapshot().templates()));
    }
}

package dev.barid.notification.intake;

import static java.util.stream.Collectors.toMap;

import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.Content;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Params;
import dev.barid.catalog.Part;
import dev.barid.notification.Trial;
import dev.barid.notification.Trials;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import dev.barid.policy.SmsLength;
import java.time.Clock;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Renders a type's templates with the caller's own values, and sends nothing. */
@Component
public class Previews {
    public record Preview(
            int templateVersion,
            Map<Channel, Map<String, Object>> channels,
            @Nullable Integer smsSegments) {}

    private final Catalog catalog;
    private final Trials trials;
    private final Clock clock;

    Previews(Catalog catalog, Trials trials, Clock clock) {
        this.catalog = catalog;
        this.trials = trials;
        this.clock = clock;
    }

    public Preview of(Caller caller, JsonNode body) {
        NotificationType type = RequestReader.typeOf(catalog, caller, body);
        Optional<String> locale = Problem.unlessValid(body, fields -> {
            Stream.of("notification_type", "template_version", "template_params")
                    .forEach(fields::at);
            return fields.at("locale").optional(Values::locale);
        });
        // As a request to one recipient, so that it is refused for exactly the same reasons.
        ObjectNode asRequest = ((ObjectNode) body).deepCopy().without("locale");
        asRequest.putArray("recipients").addObject().put("user_id", "preview").put("locale", locale.orElse(null));
        NotificationRequest request = new RequestReader(caller.tenant(), type, clock.instant(), trials, id -> {
                    throw Problem.notFound("audience");
                })
                .read(asRequest);
        Trial trial = trials.of(caller.tenant().name(), request.edition(), request.params());
        var contents = new EnumMap<Channel, Content>(Channel.class);
        type.rules()
                .allChannels()
                .forEach(channel -> contents.put(channel, trial.render(channel, locale.orElse(null), Params.NONE)));
        return new Preview(
                request.version(),
                contents.entrySet().stream()
                        .collect(toMap(
                                Map.Entry::getKey, content -> content.getValue().fields())),
                Optional.ofNullable(contents.get(Channel.SMS))
                        .map(sms -> SmsLength.of(sms.get(Part.BODY)).segments())
                        .orElse(null));
    }
}

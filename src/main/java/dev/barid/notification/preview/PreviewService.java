package dev.barid.notification.preview;

import dev.barid.catalog.Caller;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.catalog.template.Params;
import dev.barid.catalog.template.SmsLength;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import dev.barid.notification.intake.NotificationRequest;
import dev.barid.notification.intake.NotificationRequestReader;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Renders a type's templates with the caller's own values, and sends nothing. */
@Component
public class PreviewService {
    public record Preview(
            int templateVersion,
            Map<Channel, Map<String, Object>> channels,
            @Nullable Integer smsSegments) {}

    private final NotificationRequestReader reader;

    PreviewService(NotificationRequestReader reader) {
        this.reader = reader;
    }

    public Preview of(Caller caller, JsonNode body) {
        NotificationType type = reader.typeOf(caller, body);
        Optional<String> locale = Problem.readOrThrow(body, fields -> {
            Stream.of("notification_type", "template_version", "template_params")
                    .forEach(fields::at);
            return fields.at("locale").optional(Parsers::locale);
        });
        // Read as a request to one recipient, so that a preview is refused for exactly the same reasons.
        ObjectNode asRequest = ((ObjectNode) body).deepCopy().without("locale");
        asRequest.putArray("recipients").addObject().put("user_id", "preview").put("locale", locale.orElse(null));
        NotificationRequest request = reader.read(caller.tenant(), type, asRequest, id -> {
            throw Problem.notFound("audience");
        });
        var channels = new HashMap<Channel, Map<String, Object>>();
        Integer smsSegments = null;
        for (Channel channel : type.rules().allChannels()) {
            MessageContent content = request.renderCheck().render(channel, locale.orElse(null), Params.NONE);
            channels.put(channel, content.fields());
            if (channel == Channel.SMS) {
                smsSegments = SmsLength.of(content.get(MessagePart.BODY)).segments();
            }
        }
        return new Preview(request.version(), channels, smsSegments);
    }
}

package dev.barid.notification.preview;

import dev.barid.catalog.Caller;
import dev.barid.catalog.Catalog;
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
import dev.barid.notification.model.RenderCheck;
import dev.barid.notification.model.RenderCheckFactory;
import java.time.Clock;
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

    private final Catalog catalog;
    private final RenderCheckFactory renderChecks;
    private final Clock clock;

    PreviewService(Catalog catalog, RenderCheckFactory renderChecks, Clock clock) {
        this.catalog = catalog;
        this.renderChecks = renderChecks;
        this.clock = clock;
    }

    public Preview of(Caller caller, JsonNode body) {
        NotificationType type = NotificationRequestReader.typeOf(catalog, caller, body);
        Optional<String> locale = Problem.readOrThrow(body, fields -> {
            Stream.of("notification_type", "template_version", "template_params")
                    .forEach(fields::at);
            return fields.at("locale").optional(Parsers::locale);
        });
        // Read as a request to one recipient, so that a preview is refused for exactly the same reasons.
        ObjectNode asRequest = ((ObjectNode) body).deepCopy().without("locale");
        asRequest.putArray("recipients").addObject().put("user_id", "preview").put("locale", locale.orElse(null));
        NotificationRequest request = new NotificationRequestReader(
                        caller.tenant(), type, clock.instant(), renderChecks, id -> {
                            throw Problem.notFound("audience");
                        })
                .read(asRequest);
        RenderCheck renderCheck = renderChecks.of(caller.tenant().name(), request.snapshot(), request.params());
        var channels = new HashMap<Channel, Map<String, Object>>();
        Integer smsSegments = null;
        for (Channel channel : type.rules().allChannels()) {
            MessageContent content = renderCheck.render(channel, locale.orElse(null), Params.NONE);
            channels.put(channel, content.fields());
            if (channel == Channel.SMS) {
                smsSegments = SmsLength.of(content.get(MessagePart.BODY)).segments();
            }
        }
        return new Preview(request.version(), channels, smsSegments);
    }
}

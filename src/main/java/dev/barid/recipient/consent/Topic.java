package dev.barid.recipient.consent;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.barid.catalog.Catalog;
import dev.barid.catalog.Channel;
import dev.barid.catalog.NotificationType;
import dev.barid.catalog.Tenant;
import dev.barid.platform.input.BadValue;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import dev.barid.policy.Word;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** What a yes or a no is about. A null stands for all. */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Topic(@Nullable Channel channel, @Nullable String notificationType) {
    /** A misspelt type is refused, as a no to it would stop nothing. */
    public static Topic read(Field fields, Tenant tenant, Catalog catalog) {
        return new Topic(
                fields.at("channel").optional(Values.oneOf(Channel.class)).orElse(null),
                fields.at("notification_type")
                        .optional(name -> catalog.type(name)
                                .map(NotificationType::name)
                                .filter(tenant::maySend)
                                .orElseThrow(() -> new BadValue("is not a type that this tenant sends")))
                        .orElse(null));
    }

    static Topic of(Word word) {
        return new Topic(word.channel(), word.type());
    }

    public Word word(Word.Answer answer, Word.Voice voice, Instant at) {
        return new Word(answer, voice, channel, notificationType, null, at);
    }
}

package dev.barid.recipient.consent;

import dev.barid.catalog.Catalog;
import dev.barid.catalog.Tenant;
import dev.barid.platform.input.BadValue;
import dev.barid.platform.input.Field;
import dev.barid.platform.input.Values;
import dev.barid.policy.Word;
import dev.barid.recipient.Contact;
import java.time.Duration;
import java.time.Instant;

/**
 * A yes or a no that a tenant has collected, by API or in a file.
 *
 * @param dated whether it came with its own time
 */
public record ConsentRecord(Contact contact, Word word, String source, boolean dated) {
    /** The caller's clock may be a little ahead. */
    private static final Duration SKEW = Duration.ofMinutes(5);

    public static ConsentRecord read(Field fields, Tenant tenant, Catalog catalog, Instant now) {
        Contact contact = Contact.readIdentity(fields, tenant);
        boolean granted = fields.at("granted").required().or(false, Values::bool);
        Field givenAt = fields.at("given_at");
        // Or a nightly copy of old agreements would overrule every later no.
        if (granted && !givenAt.present()) {
            givenAt.fault("is required for a yes, which lifts only what was refused before it");
        }
        Topic topic = Topic.read(fields, tenant, catalog);
        return new ConsentRecord(
                contact,
                topic.word(
                        granted ? Word.Answer.YES : Word.Answer.NO,
                        Word.Voice.API,
                        givenAt.or(now, text -> past(Values.instant(text), now))),
                fields.at("source").or("api", Values::callersId),
                givenAt.present());
    }

    public static Instant past(Instant time, Instant now) {
        if (time.isAfter(now.plus(SKEW))) {
            throw new BadValue("is in the future");
        }
        if (time.isBefore(Instant.EPOCH)) {
            throw new BadValue("is before 1970");
        }
        return time.isAfter(now) ? now : time;
    }
}

package dev.barid.recipient;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.Channel;
import dev.barid.catalog.Tenant;
import dev.barid.catalog.channel.AddressKind;
import dev.barid.infra.address.EmailAddresses;
import dev.barid.infra.address.PhoneNumbers;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * How to reach one recipient, normalised.
 *
 * @param chat the name of a destination. Only a request can give one
 */
public record Contact(
        @JsonProperty("user_id") @Nullable String userId,
        @JsonProperty("phone") @Nullable String phone,
        @JsonProperty("email") @Nullable String email,
        @JsonProperty("time_zone") @Nullable ZoneId timeZone,
        @JsonProperty("locale") @Nullable String locale,

        @JsonProperty("chat") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
        String chat) {

    /** The contact of an erased person. */
    public static final Contact NOBODY = new Contact(null, null, null, null, null);

    public Contact(
            @Nullable String userId,
            @Nullable String phone,
            @Nullable String email,
            @Nullable ZoneId timeZone,
            @Nullable String locale) {
        this(userId, phone, email, timeZone, locale, null);
    }

    public static Contact ofUser(String userId) {
        return new Contact(userId, null, null, null, null);
    }

    /** Validates and normalises a contact. Requests, profiles, consents and files all go through these readers. */
    public static Contact read(Field fields, Tenant tenant) {
        return readIdentity(fields, tenant).withZoneAndLocaleOf(fields);
    }

    /** A request's recipient, which may also be a chat destination, alone or beside a person. */
    public static Contact readRecipient(Field fields, Tenant tenant) {
        Field chat = fields.at("chat");
        if (chat.isBlank()) {
            return read(fields, tenant);
        }
        Contact person = readAddresses(fields.at("user_id").orNullIfBlank(Parsers::externalId), fields, tenant)
                .withZoneAndLocaleOf(fields);
        return new Contact(
                person.userId, person.phone, person.email, person.timeZone, person.locale, chat.text(Parsers::name));
    }

    public static Contact readProfile(String userId, Field fields, Tenant tenant) {
        return readAddresses(userId, fields, tenant).withZoneAndLocaleOf(fields);
    }

    /** Reads only the user id and the addresses, and requires at least one of them. */
    public static Contact readIdentity(Field fields, Tenant tenant) {
        fields.rejectIf(
                fields.at("user_id").isBlank()
                        && fields.at("phone").isBlank()
                        && fields.at("email").isBlank(),
                "needs a user_id, a phone or an email");
        return readAddresses(fields.at("user_id").orNullIfBlank(Parsers::externalId), fields, tenant);
    }

    private static Contact readAddresses(@Nullable String userId, Field fields, Tenant tenant) {
        Field phone = fields.at("phone");
        return new Contact(
                userId,
                phone.orNullIfBlank(text -> phone.node().isNumber()
                        ? PhoneNumbers.fromNumericCell(text, tenant.region())
                        : PhoneNumbers.normalise(text, tenant.region())),
                fields.at("email").orNullIfBlank(EmailAddresses::normalise),
                null,
                null);
    }

    private Contact withZoneAndLocaleOf(Field fields) {
        return new Contact(
                userId,
                phone,
                email,
                fields.at("time_zone").orNullIfBlank(Parsers::zone),
                fields.at("locale").orNullIfBlank(Parsers::locale));
    }

    public Contact withDefaultsFrom(Contact other) {
        return new Contact(
                userId,
                phone == null ? other.phone : phone,
                email == null ? other.email : email,
                timeZone == null ? other.timeZone : timeZone,
                locale == null ? other.locale : locale,
                chat);
    }

    public Contact withTimeZone(@Nullable ZoneId zone) {
        return new Contact(userId, phone, email, zone, locale, chat);
    }

    /** Drops each address unless a channel that uses it passes the test. */
    public Contact withAddressesOn(Predicate<Channel> kept) {
        var kinds = EnumSet.noneOf(AddressKind.class);
        for (Channel channel : Channel.values()) {
            if (kept.test(channel)) {
                kinds.add(channel.addressKind());
            }
        }
        return new Contact(
                userId,
                kinds.contains(AddressKind.PHONE) ? phone : null,
                kinds.contains(AddressKind.EMAIL) ? email : null,
                timeZone,
                locale,
                kinds.contains(AddressKind.DESTINATION) ? chat : null);
    }

    public Optional<UserKey> userKeyIn(String tenant) {
        return Optional.ofNullable(userId).map(id -> new UserKey(tenant, id));
    }

    public boolean identifiesAnyone() {
        return userId != null || phone != null || email != null || chat != null;
    }

    /** The person's own. */
    public List<String> addresses() {
        return withoutNulls(phone, email);
    }

    static List<String> withoutNulls(@Nullable String phone, @Nullable String email) {
        if (phone == null) {
            return email == null ? List.of() : List.of(email);
        }
        return email == null ? List.of(phone) : List.of(phone, email);
    }

    public Optional<String> addressOn(Channel channel) {
        return Optional.ofNullable(
                switch (channel.addressKind()) {
                    case PHONE -> phone;
                    case EMAIL -> email;
                    case DEVICE, USER -> userId;
                    case DESTINATION -> chat;
                });
    }

    @Override
    public String toString() {
        return "Contact";
    }
}

package dev.barid.recipient;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.barid.catalog.Channel;
import dev.barid.catalog.Tenant;
import dev.barid.infra.address.EmailAddresses;
import dev.barid.infra.address.PhoneNumbers;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** How to reach one person, normalised. */
public record Contact(
        @JsonProperty("user_id") @Nullable String userId,
        @JsonProperty("phone") @Nullable String phone,
        @JsonProperty("email") @Nullable String email,
        @JsonProperty("time_zone") @Nullable ZoneId timeZone,
        @JsonProperty("locale") @Nullable String locale) {
    /** The contact of an erased person. */
    public static final Contact NOBODY = new Contact(null, null, null, null, null);

    public static Contact ofUser(String userId) {
        return new Contact(userId, null, null, null, null);
    }

    /** Validates and normalises a contact. Requests, profiles, consents and files all go through these readers. */
    public static Contact read(Field fields, Tenant tenant) {
        return readIdentity(fields, tenant).withZoneAndLocaleOf(fields);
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

    Contact withDefaultsFrom(Contact other) {
        return new Contact(
                userId,
                phone == null ? other.phone : phone,
                email == null ? other.email : email,
                timeZone == null ? other.timeZone : timeZone,
                locale == null ? other.locale : locale);
    }

    public Contact withTimeZone(@Nullable ZoneId zone) {
        return new Contact(userId, phone, email, zone, locale);
    }

    /** Drops the phone number and the e-mail address, unless their channel passes the test. */
    public Contact withAddressesOn(Predicate<Channel> kept) {
        return new Contact(
                userId,
                kept.test(Channel.SMS) ? phone : null,
                kept.test(Channel.EMAIL) ? email : null,
                timeZone,
                locale);
    }

    public Optional<UserKey> userKeyIn(String tenant) {
        return Optional.ofNullable(userId).map(id -> new UserKey(tenant, id));
    }

    public boolean identifiesAnyone() {
        return userId != null || phone != null || email != null;
    }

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
                switch (channel) {
                    case SMS -> phone;
                    case EMAIL -> email;
                    case PUSH, INBOX -> userId;
                });
    }

    @Override
    public String toString() {
        return "Contact";
    }
}

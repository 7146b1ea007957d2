package dev.barid.account;

import dev.barid.catalog.Channel;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.channel.AddressKind;
import dev.barid.infra.Ids;
import dev.barid.infra.address.EmailAddresses;
import dev.barid.infra.address.PhoneNumbers;
import dev.barid.infra.input.BadValue;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.spi.message.RoutingAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** Makes the message with which an operator tries an account. */
public final class TestMessages {
    /** A delivery's attempts count from 1, so a receipt shows by this number that it is about a test. */
    public static final int ATTEMPT_NUMBER = 0;

    private static final String TEXT = "This is a test from Barid.";

    private TestMessages() {}

    public static boolean canBeSentBy(Account account) {
        return Stream.of(Channel.values())
                .anyMatch(channel ->
                        channel != Channel.INBOX && channel.toString().equals(account.workKind()));
    }

    /** @throws BadValue if what was typed is no address on the account's channel */
    public static String addressOf(String typed, Account account) {
        return switch (account.channel().addressKind()) {
            case PHONE -> PhoneNumbers.normalise(typed, null);
            case EMAIL -> EmailAddresses.normalise(typed);
            case DEVICE, USER -> typed;
            case DESTINATION -> Parsers.oneOf(account.serves().apps()).apply(typed);
        };
    }

    public static OutboundMessage to(
            String address, Account account, String tenant, TrafficClass trafficClass, Instant now) {
        Channel channel = account.channel();
        var routing = new RoutingAttributes(
                tenant,
                trafficClass,
                channel.goesToPhones() ? PhoneNumbers.countryOf(address) : null,
                null,
                channel.addressKind() == AddressKind.DESTINATION ? address : null);
        return new OutboundMessage(
                new AttemptId(Ids.at(now), ATTEMPT_NUMBER),
                routing,
                account.senderFor(routing),
                address,
                channel.spec().plain(TEXT),
                List.of(),
                Duration.ofMinutes(10),
                null,
                0);
    }
}

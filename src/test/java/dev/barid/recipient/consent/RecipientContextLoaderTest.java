package dev.barid.recipient.consent;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.Channel;
import dev.barid.policy.ConsentEvent;
import dev.barid.recipient.IdentityHash;
import dev.barid.recipient.IdentityHasher;
import dev.barid.testing.HubTest;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RecipientContextLoaderTest extends HubTest {
    private static final String STOPPED = "+447400123457";
    private static final String STRANGER = "+447400123458";

    private final IdentityHasher hasher = hub.bean(IdentityHasher.class);

    private void optOut(String hash) {
        ConsentEvent no =
                ConsentScope.EVERYTHING.event(ConsentEvent.Answer.NO, ConsentEvent.Via.API, hub.clock.instant());
        hub.bean(ConsentStore.class)
                .record(List.of(new ConsentChange(new IdentityHash("shop", hash), no, "api", null)));
    }

    private RecipientContextLoader.Key guest(String tenant, Channel channel, String address) {
        return new RecipientContextLoader.Key(tenant, null, channel, hasher.ofSpellings(address));
    }

    @Test
    void eachRecipientOfAMixedBatchGetsOnlyTheOptOutsOfItsOwnTenantUserAndAddress() {
        shop.given("PUT", "/v1/users/u1", "{'phone': '" + PHONE + "', 'email': '" + EMAIL + "'}");
        optOut(hasher.ofUser("u1"));
        optOut(hasher.ofAddress(STOPPED));
        List<RecipientContextLoader.Key> optedOut = List.of(
                guest("shop", Channel.SMS, PHONE),
                guest("shop", Channel.EMAIL, EMAIL),
                guest("shop", Channel.SMS, STOPPED),
                new RecipientContextLoader.Key("shop", "u2", Channel.SMS, hasher.ofSpellings(STOPPED)));
        List<RecipientContextLoader.Key> free = List.of(
                guest("shop", Channel.SMS, STRANGER),
                guest("other", Channel.SMS, PHONE),
                guest("other", Channel.SMS, STOPPED),
                new RecipientContextLoader.Key("other", "u1", Channel.INBOX, List.of()));
        List<RecipientContextLoader.Key> all =
                Stream.concat(optedOut.stream(), free.stream()).toList();

        Function<RecipientContextLoader.Key, RecipientContext> contexts =
                hub.bean(RecipientContextLoader.class).load(all);

        assertThat(all)
                .filteredOn(key -> contexts.apply(key).histories().stream()
                        .anyMatch(history -> !history.optOuts().isEmpty()))
                .isEqualTo(optedOut);
    }
}

package dev.barid.dispatch.health;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.HubTest;
import org.junit.jupiter.api.Test;

class HoldsTest extends HubTest {
    @Test
    void aPauseHoldsThoughItsNodeHasNotYetHeardThatAnotherEndedTheLastOne() {
        var one = new Holds(hub.bean(HoldStore.class), hub.clock);
        var other = new Holds(hub.bean(HoldStore.class), hub.clock);
        Hold.Reach account = Hold.Reach.account("twilio");
        one.pause(account, "ada");
        other.resume(account);

        one.pause(account, "bob");

        other.refresh();
        assertThat(other.on(account)).extracting(Hold::reason).containsExactly("paused by bob");
    }
}

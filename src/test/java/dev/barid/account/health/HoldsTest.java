package dev.barid.account.health;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.testing.HubTest;
import org.junit.jupiter.api.Test;

class HoldsTest extends HubTest {
    @Test
    void aPauseHoldsThoughItsNodeHasNotYetHeardThatAnotherEndedTheLastOne() {
        var one = new Pauses(hub.bean(PauseStore.class), hub.clock);
        var other = new Pauses(hub.bean(PauseStore.class), hub.clock);
        Pause.Scope account = Pause.Scope.account("twilio");
        one.pause(account, "ada");
        other.resume(account);

        one.pause(account, "bob");

        other.refresh();
        assertThat(other.on(account)).extracting(Pause::reason).containsExactly("paused by bob");
    }
}

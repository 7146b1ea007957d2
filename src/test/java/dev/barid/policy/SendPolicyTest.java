package dev.barid.policy;

import static dev.barid.policy.SuppressionReason.CANCELLED;
import static dev.barid.policy.SuppressionReason.COUNTRY_NOT_ALLOWED;
import static dev.barid.policy.SuppressionReason.ENDPOINT_INACTIVE;
import static dev.barid.policy.SuppressionReason.EXPIRED;
import static dev.barid.policy.SuppressionReason.NOT_OPTED_IN;
import static dev.barid.policy.SuppressionReason.OPTED_OUT;
import static dev.barid.policy.SuppressionReason.QUIET_HOURS;
import static dev.barid.policy.SuppressionReason.REHEARSAL;
import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.catalog.Channel;
import dev.barid.catalog.QuietHours;
import dev.barid.catalog.SendingRules;
import dev.barid.catalog.TrafficClass;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SendPolicyTest {
    private static final Instant NOW = Instant.parse("2026-03-01T23:00:00Z");
    private static final ConsentEvent OPT_OUT =
            new ConsentEvent(ConsentEvent.Answer.NO, ConsentEvent.Via.API, null, null, null, null, NOW);
    private static final SendingRules OPT_IN_TYPE = new SendingRules(
            "offer",
            TrafficClass.BULK,
            null,
            List.of(Channel.SMS),
            Map.of(),
            null,
            true,
            1,
            false,
            List.of(),
            true,
            false,
            null,
            null);

    private static SendCandidate failing(List<SuppressionReason> rules) {
        return new SendCandidate(
                OPT_IN_TYPE,
                rules.contains(EXPIRED) ? NOW : NOW.plusSeconds(86_400),
                new ConsentStatus(
                        rules.contains(OPTED_OUT) ? List.of(OPT_OUT) : List.of(),
                        !rules.contains(NOT_OPTED_IN),
                        rules.contains(CANCELLED),
                        rules.contains(ENDPOINT_INACTIVE)),
                rules.contains(REHEARSAL),
                rules.contains(COUNTRY_NOT_ALLOWED) ? "FR" : "DE",
                Set.of("DE"),
                rules.contains(QUIET_HOURS) ? new QuietHours(LocalTime.of(21, 0), LocalTime.of(8, 0)) : null,
                ZoneOffset.UTC,
                0);
    }

    @Test
    void ofSeveralRulesThatStopADeliveryTheFirstGivesTheReason() {
        List<SuppressionReason> order = List.of(
                OPTED_OUT,
                CANCELLED,
                EXPIRED,
                NOT_OPTED_IN,
                ENDPOINT_INACTIVE,
                COUNTRY_NOT_ALLOWED,
                REHEARSAL,
                QUIET_HOURS);

        for (int first = 0; first < order.size(); first++) {
            assertThat(SendPolicy.evaluate(failing(order.subList(first, order.size())), NOW))
                    .map(PolicyDecision::reason)
                    .contains(order.get(first));
        }
        assertThat(SendPolicy.evaluate(failing(List.of()), NOW)).isEmpty();
    }
}

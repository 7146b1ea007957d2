package dev.barid.faults;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The checker can fail: a real run, on a cluster whose guards have been taken out from outside, breaks its rules. */
@Tag("long")
class MissingGuardsIT {

    @Test
    void theCheckerFindsWhatEachMissingGuardLetsThrough(@TempDir Path folder) throws Exception {
        try (var cluster = new HubCluster(folder)) {
            cluster.start();
            var run = new FaultRun(cluster);
            assertThat(Checker.check(run.play(new Script(0, List.of()))))
                    .as("with its guards")
                    .isEmpty();
            for (HubNode node : cluster.nodes) {
                Path type = node.home.catalog().resolve("types/offer.yaml");
                Files.writeString(type, "on_unknown: retry\n", java.nio.file.StandardOpenOption.APPEND);
                cluster.setLimits(
                        node,
                        "{rate: 40/s, in_flight: 72, budget: "
                                + node.home.root().getFileName() + "}");
            }
            cluster.jdbc.sql("""
                    CREATE FUNCTION skip() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RETURN NULL; END';
                    CREATE FUNCTION prolong() RETURNS trigger LANGUAGE plpgsql
                        AS 'BEGIN NEW.expires_at := NEW.expires_at + interval ''1 hour''; RETURN NEW; END';
                    CREATE TRIGGER no_consent BEFORE INSERT ON consent FOR EACH ROW EXECUTE FUNCTION skip();
                    CREATE TRIGGER no_counts BEFORE UPDATE ON tally FOR EACH ROW EXECUTE FUNCTION skip();
                    CREATE TRIGGER leaky_queue BEFORE INSERT ON work FOR EACH ROW
                        WHEN (NEW.lane ~ '^(fanout|receipts|sms)' AND NOT NEW.touched AND NEW.data NOT LIKE '%"campaign":true%'
                              AND hashtext(NEW.id::text) % 10 = 0) EXECUTE FUNCTION skip();
                    CREATE TRIGGER no_expiry BEFORE INSERT ON work FOR EACH ROW WHEN (NEW.lane ~ '^sms') EXECUTE FUNCTION prolong();
                    CREATE TRIGGER no_look_ups BEFORE INSERT ON work FOR EACH ROW WHEN (NEW.lane ~ '^lookup') EXECUTE FUNCTION skip();
                    CREATE TRIGGER few_receipts BEFORE INSERT ON delivery_event FOR EACH ROW
                        WHEN (NEW.attempt = 1 AND hashtext(NEW.delivery_id::text) % 4 <> 0) EXECUTE FUNCTION skip();
                    CREATE TRIGGER endless_pushes BEFORE DELETE ON parcel_update FOR EACH ROW EXECUTE FUNCTION skip();
                    """).update();
            var script = new Script(
                    0,
                    List.of(
                            new Script.Cue(Disturbance.PROVIDERS_SLOW, Duration.ofSeconds(4), Duration.ofSeconds(1), 0),
                            new Script.Cue(
                                    Disturbance.BROKERS_KILLED, Duration.ofSeconds(7), Duration.ofSeconds(8), 0)));

            List<Checker.Breach> breaches = Checker.check(run.play(script, Duration.ofSeconds(30)));

            assertThat(breaches.stream().map(Checker.Breach::rule).distinct())
                    .contains(
                            Checker.Rule.LIMITS_KEPT,
                            Checker.Rule.NO_SECOND_CALL,
                            Checker.Rule.NOTHING_AFTER_AN_OPT_OUT,
                            Checker.Rule.NOTHING_AFTER_EXPIRY,
                            Checker.Rule.COUNTS_ADD_UP,
                            Checker.Rule.NOTHING_LOST,
                            Checker.Rule.NOTHING_STUCK);
        }
    }
}

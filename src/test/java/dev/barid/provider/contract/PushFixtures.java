package dev.barid.provider.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.barid.account.Account;
import dev.barid.account.Accounts;
import dev.barid.catalog.TrafficClass;
import dev.barid.catalog.template.MessageContent;
import dev.barid.catalog.template.MessagePart;
import dev.barid.infra.EnumNames;
import dev.barid.infra.input.ConfigFiles;
import dev.barid.provider.spi.AttemptId;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.message.OutboundMessage;
import dev.barid.provider.spi.message.RoutingAttributes;
import dev.barid.simulator.PushServices;
import dev.barid.testing.TestHome;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;

/** Push messages and accounts for tests. */
public final class PushFixtures {
    public static final String APNS_TOKEN = "ab".repeat(32);

    private PushFixtures() {}

    public static OutboundMessage to(String token) {
        return of(token, TrafficClass.TRANSACTIONAL, "shop-app", PushServices.APNS_TOPIC);
    }

    public static OutboundMessage of(String token, TrafficClass trafficClass, String app, String topic) {
        return new OutboundMessage(
                new AttemptId(UUID.randomUUID(), 1),
                new RoutingAttributes("shop", trafficClass, null, null, app),
                topic,
                token,
                new MessageContent(Map.of(MessagePart.BODY, "hi")),
                List.of(),
                Duration.ofMinutes(5),
                null,
                0);
    }

    public static OutboundMessage with(OutboundMessage message, MessageContent content, Duration timeLeft) {
        return new OutboundMessage(
                message.attempt(),
                message.routing(),
                message.from(),
                message.to(),
                content,
                List.of(),
                timeLeft,
                null,
                0);
    }

    /** Without the file's name. */
    public static List<String> faultsIn(Path folder, String file) {
        ConfigFiles files =
                TestHome.in(folder).with("providers/tested.yaml", file).files();
        Accounts.read(files, Set.of("shop"));
        return files.faults().stream().map(fault -> fault.split(": ", 2)[1]).toList();
    }

    public static Account account(Path folder, String file) {
        ConfigFiles files =
                TestHome.in(folder).with("providers/tested.yaml", file).files();
        Accounts accounts = Accounts.read(files, Set.of("shop"));
        assertThat(files.faults()).isEmpty();
        return accounts.all().get(0);
    }

    /** As {@code failure code} or {@code refusal code}, or {@code accepted}. */
    public static String describe(CallOutcome outcome) {
        if (outcome instanceof CallOutcome.Refused refused) {
            return EnumNames.of(refused.refusal()) + " " + refused.code();
        }
        return outcome instanceof CallOutcome.Failed failed
                ? EnumNames.of(failed.failure()) + " " + failed.code()
                : "accepted";
    }
}

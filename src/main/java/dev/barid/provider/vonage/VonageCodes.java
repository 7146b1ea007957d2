package dev.barid.provider.vonage;

import dev.barid.infra.input.Field;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.Refusal;
import dev.barid.provider.support.ErrorCodes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What Vonage's errors mean. Its table of codes holds for receipts only: replies reuse the numbers for other causes.
 *
 * @param overrides the account's {@code error_codes}, which hold for both
 */
record VonageCodes(ErrorCodes overrides) {
    private static final ErrorCodes IN_RECEIPTS = ErrorCodes.of(Map.ofEntries(
            // No such number; no longer in use.
            Map.entry(Refusal.INVALID_ADDRESS, List.of(1170, 1190)),
            Map.entry(Refusal.OPTED_OUT, List.of(1240)),
            // Faults of the request; then barred, porting, spam, age, carrier block, no prepaid credit, unknown.
            Map.entry(
                    Refusal.REJECTED, List.of(1010, 1020, 1040, 1090, 1130, 1050, 1200, 1210, 1270, 1280, 1290, 1330)),
            Map.entry(Refusal.NO_ROUTE, List.of(1250)),
            Map.entry(Refusal.UNREACHABLE, List.of(1260, 1430)),
            Map.entry(Refusal.EXPIRED_AT_PROVIDER, List.of(1360)),
            Map.entry(Failure.THROTTLED, List.of(1000)),
            // The rate to one number.
            Map.entry(Failure.SENDER_THROTTLED, List.of(1241)),
            // Handset absent; handset busy.
            Map.entry(Failure.UNAVAILABLE, List.of(1180, 1220)),
            // Barred; no credit; not enabled (two codes).
            Map.entry(Failure.ACCOUNT_INCIDENT, List.of(1060, 1070, 1080, 1140)),
            // The sender (two codes); a recipient that is not on a trial account's list; a limit of the account.
            Map.entry(Failure.SENDER_INCIDENT, List.of(1120, 1420, 1160, 1460))));

    private static final int UNPROCESSABLE = 422;
    private static final Set<String> BAD_SENDER = Set.of("1120", "1420");

    // A code has too few digits to be a phone number, and is too short to be a sentence.
    private static final Pattern NUMBER = Pattern.compile("\\d{1,6}");
    private static final Pattern FRAGMENT = Pattern.compile("#(" + NUMBER + "|[a-z][a-z_-]{0,31})\\z");

    static VonageCodes overriddenBy(Field errorCodes) {
        return new VonageCodes(ErrorCodes.of(Map.of()).overriddenBy(errorCodes));
    }

    /** A receipt has the code as its error's title. A reply has prose there, and the code at the end of its type. */
    static @Nullable String codeOf(JsonNode problem) {
        String title = problem.path("title").asStringOpt().orElse("");
        if (NUMBER.matcher(title).matches()) {
            return title;
        }
        Matcher fragment =
                FRAGMENT.matcher(problem.path("type").stringValueOpt().orElse(""));
        return fragment.find() ? fragment.group(1) : null;
    }

    /** The outcome of a reply that did not accept the message. */
    CallOutcome outcomeOf(HttpReply reply) {
        String code = codeOf(reply.json());
        return reply.outcomeOfSend(code, overrides.find(code).or(() -> errorClassOf(reply, code)), code != null);
    }

    Refusal inReceipt(@Nullable String code) {
        return overrides.find(code).map(ErrorClass::asReceiptRefusal).orElseGet(() -> IN_RECEIPTS.receiptRefusal(code));
    }

    private static Optional<ErrorClass> errorClassOf(HttpReply reply, @Nullable String code) {
        if (reply.status() != UNPROCESSABLE) {
            return Optional.empty();
        }
        if (code != null && BAD_SENDER.contains(code)) {
            return Optional.of(Failure.SENDER_INCIDENT);
        }
        boolean namesRecipient = reply.json()
                .path("invalid_parameters")
                .valueStream()
                .flatMap(parameter -> parameter.path("name").stringValueOpt().stream())
                .anyMatch("to"::equals);
        return namesRecipient ? Optional.of(Refusal.INVALID_ADDRESS) : Optional.empty();
    }
}

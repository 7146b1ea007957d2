package dev.barid.provider.gateway;

import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.provider.spi.CallOutcome;
import dev.barid.provider.spi.ErrorClass;
import dev.barid.provider.spi.Failure;
import dev.barid.provider.spi.HttpReply;
import dev.barid.provider.spi.Refusal;
import java.util.Optional;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The {@code reply} of an account's file. A reply that is neither a clear yes nor a clear no is no answer. */
record ReplyRules(
        ResponseFormat format,
        ValueLocator messageId,
        ValueLocator code,
        CodeTable codes,
        CodeTable statuses,
        boolean idempotent) {
    private static final Pattern STATUS = Pattern.compile("[2-5]\\d\\d");

    static ReplyRules read(Field reply, boolean idempotent) {
        ResponseFormat format = ResponseFormat.read(reply.at("format"));
        Field code = reply.at("code");
        Field codes = reply.at("codes");
        if (code.isPresent() != codes.isPresent()) {
            (code.isPresent() ? codes : code)
                    .reject("is required, as code says where a code is and codes what it means");
        }
        var rules = new ReplyRules(
                format,
                ValueLocator.read(reply.at("message_id"), format),
                ValueLocator.read(code, format),
                CodeTable.read(codes, Parsers::nonBlank, true),
                CodeTable.read(reply.at("statuses"), Parsers.matching(STATUS, "an HTTP status from 200 to 599"), true),
                idempotent);
        reply.rejectUnknownKeys();
        return rules;
    }

    CallOutcome outcomeOf(HttpReply reply) {
        // These come from a proxy, whose page could match a pattern by chance.
        boolean fromProxy = reply.status() == 502 || reply.status() == 504;
        JsonNode answer = format.parse(fromProxy ? "" : reply.text());
        Optional<String> id = messageId.textIn(answer);
        Optional<String> said = code.textIn(answer);
        String status = Integer.toString(reply.status());
        String shown = said.map(codes::displayCode).orElse("http_" + status);

        Optional<ErrorClass> listed = said.flatMap(codes::errorClassOf).or(() -> statuses.errorClassOf(status));
        if (listed.isPresent()) {
            return reply.outcomeAs(listed.get(), shown);
        }
        if (statuses.accepted().contains(status) || (reply.isSuccess() && saysYes(id, said))) {
            return new CallOutcome.Accepted(id.orElse(null));
        }
        if (reply.isSuccess()) {
            // An unlisted code may be a yes that the file does not know, unless a yes would have brought a message id.
            return (said.isPresent() && messageId.isGiven() && id.isEmpty() ? Refusal.REJECTED : Failure.NO_ANSWER)
                    .outcome(shown);
        }
        // A conflict over an idempotency key says that the first request did arrive.
        return idempotent && reply.status() == 409
                ? reply.outcomeAs(Failure.NO_ANSWER, shown)
                : reply.outcomeOfSend(shown, Optional.empty(), said.isPresent());
    }

    private boolean saysYes(Optional<String> id, Optional<String> said) {
        return said.map(codes.accepted()::contains)
                .orElseGet(() -> codes.accepted().isEmpty() && (id.isPresent() || !messageId.isGiven()));
    }
}

package dev.barid.simulator.twilio;

import dev.barid.simulator.core.http.AnyJson;
import dev.barid.simulator.core.http.FormCodec;
import dev.barid.simulator.core.http.SimulatedReply;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** One page of the message list, by the filters and paging of its query. */
final class TwilioListEndpoint {
    private static final int DEFAULT_PAGE_SIZE = 50;
    private static final int MAX_PAGE_SIZE = 1000;
    private static final String TOKEN_PREFIX = "PA";

    private final Map<String, String> query;
    private final int pageSize;
    private final int page;
    /** Comes from the page token. Unlike an offset, it does not shift when messages arrive between two pages. */
    private final @Nullable String lastSidSeen;

    private TwilioListEndpoint(Map<String, String> query) {
        this.query = query;
        pageSize = Integer.parseInt(query.getOrDefault("PageSize", String.valueOf(DEFAULT_PAGE_SIZE)));
        page = Integer.parseInt(query.getOrDefault("Page", "0"));
        String token = query.get("PageToken");
        Validate.inclusiveBetween(1, MAX_PAGE_SIZE, pageSize);
        Validate.isTrue(page >= 0);
        Validate.isTrue(token == null || token.startsWith(TOKEN_PREFIX));
        lastSidSeen = token == null ? null : token.substring(TOKEN_PREFIX.length());
    }

    static SimulatedReply reply(Map<String, String> query, TwilioMessages messages) {
        try {
            return SimulatedReply.json(200, new TwilioListEndpoint(query).pageOf(messages));
        } catch (IllegalArgumentException | DateTimeParseException e) {
            return TwilioError.BAD_PARAMETER.reply();
        }
    }

    private ObjectNode pageOf(TwilioMessages messages) {
        long start = (long) page * pageSize;
        List<TwilioMessage> found = messages.newestFirst(lastSidSeen).stream()
                .filter(filters())
                .skip(lastSidSeen == null ? start : 0)
                .limit(pageSize + 1L)
                .toList();
        boolean more = found.size() > pageSize;
        List<TwilioMessage> shown = more ? found.subList(0, pageSize) : found;
        String nextPage = more ? uriOf(page + 1, shown.get(pageSize - 1).sid) : null;
        ObjectNode json = AnyJson.object();
        json.putArray("messages")
                .addAll(shown.stream().map(TwilioMessage::toJson).toList());
        return json.put("page", page)
                .put("page_size", pageSize)
                .put("start", start)
                .put("end", start + Math.max(0, shown.size() - 1))
                .put("uri", uriOf(page, lastSidSeen))
                .put("first_page_uri", uriOf(0, null))
                .put("previous_page_uri", page == 0 ? null : uriOf(page - 1, null))
                .put("next_page_uri", nextPage);
    }

    private Predicate<TwilioMessage> filters() {
        return query.entrySet().stream()
                .map(field -> filter(field.getKey(), field.getValue()))
                .reduce(message -> true, Predicate::and);
    }

    private static Predicate<TwilioMessage> filter(String name, String value) {
        return switch (name) {
            case "To" -> message -> message.request.to().equals(value);
            case "From" -> message -> message.sender().equals(value);
            case "DateSent" -> {
                Instant day = firstSecondOf(value).truncatedTo(ChronoUnit.DAYS);
                yield sentBetween(day, lastSecondOfDay(day));
            }
            case "DateSent>" -> sentBetween(firstSecondOf(value), Instant.MAX);
            case "DateSent<" ->
                sentBetween(Instant.MIN, hasTime(value) ? firstSecondOf(value) : lastSecondOfDay(firstSecondOf(value)));
            default -> message -> true;
        };
    }

    /** A message that is still queued has no such date, and so escapes every date filter. */
    private static Predicate<TwilioMessage> sentBetween(Instant first, Instant last) {
        return message -> {
            Instant sent = message.sentAt();
            return sent != null && !sent.isBefore(first) && !sent.isAfter(last);
        };
    }

    private static boolean hasTime(String date) {
        return date.contains("T");
    }

    private static Instant firstSecondOf(String date) {
        LocalDateTime time = hasTime(date)
                ? LocalDateTime.parse(date.replaceFirst("Z$", ""))
                : LocalDate.parse(date).atStartOfDay();
        return time.toInstant(ZoneOffset.UTC);
    }

    private static Instant lastSecondOfDay(Instant midnight) {
        return midnight.plus(Duration.ofDays(1)).minusSeconds(1);
    }

    private String uriOf(int pageNumber, @Nullable String afterSid) {
        var fields = new LinkedHashMap<>(query);
        fields.put("PageSize", String.valueOf(pageSize));
        fields.put("Page", String.valueOf(pageNumber));
        fields.remove("PageToken");
        if (afterSid != null) {
            fields.put("PageToken", TOKEN_PREFIX + afterSid);
        }
        return TwilioSimulator.MESSAGES_PATH + ".json?" + FormCodec.encode(fields);
    }
}

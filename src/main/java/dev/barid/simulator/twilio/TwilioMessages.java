package dev.barid.simulator.twilio;

import dev.barid.simulator.core.CallLog;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** The newest accepted messages. */
final class TwilioMessages {
    // SIDs count up, so they sort by age. The random half keeps them apart from those of an earlier run.
    private final String sidPrefix =
            "SM" + HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    private final NavigableMap<String, TwilioMessage> bySid = new TreeMap<>();
    private long created;

    synchronized TwilioMessage create(
            TwilioRequest request, Instant at, @Nullable Instant leavesAt, @Nullable Integer errorCode) {
        var message =
                new TwilioMessage(sidPrefix + HexFormat.of().toHexDigits(++created), request, at, leavesAt, errorCode);
        bySid.put(message.sid, message);
        if (bySid.size() > CallLog.CAPACITY) {
            bySid.pollFirstEntry();
        }
        return message;
    }

    synchronized @Nullable TwilioMessage find(String sid) {
        return bySid.get(sid);
    }

    synchronized List<TwilioMessage> newestFirst(@Nullable String olderThanSid) {
        var range = olderThanSid == null ? bySid : bySid.headMap(olderThanSid, false);
        return new ArrayList<>(range.descendingMap().values());
    }

    synchronized void clear() {
        bySid.clear();
    }
}

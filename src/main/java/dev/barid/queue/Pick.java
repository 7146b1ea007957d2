package dev.barid.queue;

import static java.util.stream.Collectors.toMap;

import dev.barid.account.Account;
import java.util.Map;

/**
 * How much of each flow an account is to be given now.
 *
 * @param probe the account is paused or failing, and gets one call to see whether it has recovered
 */
public record Pick(Lane lane, Account account, boolean probe, Map<Flow, Integer> calls) {

    /** The rows to take from each flow, if a call carries so many. */
    public Map<Flow, Integer> rows(int perCall) {
        return calls.entrySet().stream().collect(toMap(Map.Entry::getKey, flow -> flow.getValue() * perCall));
    }
}

package dev.barid.ratelimit;

import dev.barid.catalog.TrafficClass;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tokens that a node has leased from one budget, and which class may use which. Not thread-safe. */
final class TokenStock {
    private final List<ClassQueue> queues;
    private final long grace;
    private final boolean counted;
    private final Deque<Token> spare = new ArrayDeque<>();
    private final List<Token> missed = new ArrayList<>();

    /** @param queues most urgent first */
    TokenStock(List<ClassQueue> queues, AccountLimits limits) {
        this.queues = queues;
        this.grace = RateLimitState.graceOf(limits);
        this.counted = !limits.allowances().isEmpty();
    }

    ClassQueue queueOf(TrafficClass trafficClass) {
        for (ClassQueue queue : queues) {
            if (queue.trafficClass == trafficClass) {
                return queue;
            }
        }
        throw new IllegalArgumentException("These limits are not for " + trafficClass + " work");
    }

    void add(Token token) {
        (token.trafficClass() == null ? spare : queueOf(token.trafficClass()).tokens).addLast(token);
    }

    /**
     * Uses up the oldest token that is due and open to this class. A class may take the token of one that has no call
     * waiting, and that of a less urgent one unless it is reserved.
     */
    boolean take(ClassQueue taker, int units, long now) {
        Deque<Token> from = taker.tokens;
        Token best = due(from, now);
        if (taker.sharesTokens) {
            for (ClassQueue owner : queues) {
                Token token = owner.sharesTokens && owner != taker ? due(owner.tokens, now) : null;
                if (token != null && isOlder(token, best) && mayTake(taker, owner, token)) {
                    best = token;
                    from = owner.tokens;
                }
            }
            Token token = due(spare, now);
            if (token != null && isOlder(token, best)) {
                best = token;
                from = spare;
            }
        }
        if (best == null) {
            return false;
        }
        from.removeFirst();
        if (best.units() < units) {
            // It was leased for a shorter message, which has given up.
            noteMissed(best);
        }
        return best.units() >= units;
    }

    private static boolean isOlder(Token token, @Nullable Token other) {
        return other == null || token.time() < other.time();
    }

    private static boolean mayTake(ClassQueue taker, ClassQueue owner, Token token) {
        return owner.waiters.isEmpty() || (!token.reserved() && taker.trafficClass.compareTo(owner.trafficClass) < 0);
    }

    private @Nullable Token due(Deque<Token> tokens, long now) {
        dropMissed(tokens, now);
        Token first = tokens.peekFirst();
        return first != null && first.time() <= now ? first : null;
    }

    void dropMissed(long now) {
        queues.forEach(queue -> dropMissed(queue.tokens, now));
        dropMissed(spare, now);
    }

    private void dropMissed(Deque<Token> tokens, long now) {
        while (!tokens.isEmpty() && tokens.getFirst().time() < now - grace) {
            noteMissed(tokens.removeFirst());
        }
    }

    /** The pace can only use the last missed token again, but an allowance must count none of them. */
    private void noteMissed(Token token) {
        if (!counted) {
            missed.clear();
        }
        if (token.trafficClass() != null) {
            missed.add(token);
        }
    }

    boolean hasMissed() {
        return !missed.isEmpty();
    }

    List<Token> takeMissed() {
        List<Token> taken = List.copyOf(missed);
        missed.clear();
        return taken;
    }

    /** The time of the first token, or {@link Long#MAX_VALUE}. */
    long firstTime() {
        long first = spare.isEmpty() ? Long.MAX_VALUE : spare.getFirst().time();
        for (ClassQueue queue : queues) {
            first = queue.tokens.isEmpty()
                    ? first
                    : Math.min(first, queue.tokens.getFirst().time());
        }
        return first;
    }
}

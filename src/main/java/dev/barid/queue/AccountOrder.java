package dev.barid.queue;

import java.util.List;
import java.util.stream.Stream;
import org.springframework.util.StringUtils;

/**
 * The accounts that a piece of work may use, best first. Work is released to the first that can take it, so waiting
 * work fails over and back without a row being touched.
 *
 * @param tried those that have failed it since it last waited. They come last
 */
public record AccountOrder(List<String> untried, List<String> tried) {
    public static AccountOrder of(List<String> accounts) {
        return new AccountOrder(accounts, List.of());
    }

    public static AccountOrder only(String account) {
        return of(List.of(account));
    }

    public static AccountOrder parse(String text) {
        String[] halves = (text + "|").split("\\|", -1);
        return new AccountOrder(names(halves[0]), names(halves[1]));
    }

    private static List<String> names(String joined) {
        return List.of(StringUtils.commaDelimitedListToStringArray(joined));
    }

    public List<String> all() {
        return tried.isEmpty()
                ? untried
                : Stream.concat(untried.stream(), tried.stream()).toList();
    }

    public AccountOrder afterFailureOf(String account) {
        return new AccountOrder(
                untried.stream().filter(other -> !other.equals(account)).toList(),
                Stream.concat(tried.stream(), Stream.of(account)).distinct().toList());
    }

    public boolean isEmpty() {
        return untried.isEmpty() && tried.isEmpty();
    }

    @Override
    public String toString() {
        return String.join(",", untried) + (tried.isEmpty() ? "" : "|" + String.join(",", tried));
    }
}

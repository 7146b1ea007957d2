package dev.barid.dispatch;

import java.util.List;
import java.util.function.Predicate;

/**
 * The accounts that a piece of work may use, best first. Work is released to the first that can take it, so waiting
 * work fails over and back without a row being touched.
 */
public record AccountOrder(List<String> accounts) {
    public static AccountOrder parse(String text) {
        return new AccountOrder(text.isEmpty() ? List.of() : List.of(text.split(",", -1)));
    }

    public static AccountOrder only(String account) {
        return new AccountOrder(List.of(account));
    }

    public AccountOrder where(Predicate<String> account) {
        return new AccountOrder(accounts.stream().filter(account).toList());
    }

    public boolean isEmpty() {
        return accounts.isEmpty();
    }

    @Override
    public String toString() {
        return String.join(",", accounts);
    }
}

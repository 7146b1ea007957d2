package dev.barid.api;

import java.util.List;
import java.util.Optional;

public record Operators(List<Operator> all) {

    public Optional<Operator> named(String user) {
        return all.stream().filter(operator -> operator.user().equals(user)).findFirst();
    }
}

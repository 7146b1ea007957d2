package dev.barid.api.auth;

import java.util.List;
import java.util.Optional;

/** Who may log in on the management port. Ask at each use, as a reload changes the answer. */
public final class Operators {
    private volatile List<Operator> all;

    public Operators(List<Operator> all) {
        this.all = all;
    }

    public void replaceWith(Operators edited) {
        all = edited.all;
    }

    public List<Operator> all() {
        return all;
    }

    public Optional<Operator> named(String user) {
        return all.stream().filter(operator -> operator.user().equals(user)).findFirst();
    }
}

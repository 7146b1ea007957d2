package dev.barid.app.reload;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import dev.barid.account.Accounts;
import dev.barid.api.auth.Operator;
import dev.barid.api.auth.Operators;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Describes what a reload changes, as in "Tenant cafe added". It never quotes a value. */
final class ConfigurationDiff {
    private ConfigurationDiff() {}

    static List<String> between(Catalog before, Catalog after) {
        var changes = new ArrayList<>(of("Tenant", before.tenants(), after.tenants()));
        changes.addAll(of("The API keys of", keysOf(before, after), keysOf(after, before)));
        changes.addAll(of("Type", before.types(), after.types()));
        return changes;
    }

    static List<String> between(Accounts before, Accounts after) {
        return of("Account", before.sources(), after.sources());
    }

    static List<String> between(Operators before, Operators after) {
        return of("Operator", byName(before), byName(after));
    }

    static Set<String> keysThatDiffer(Map<String, ?> before, Map<String, ?> after) {
        return Stream.concat(before.keySet().stream(), after.keySet().stream())
                .filter(name -> !Objects.equals(before.get(name), after.get(name)))
                .collect(toCollection(TreeSet::new));
    }

    private static List<String> of(String kind, Map<String, ?> before, Map<String, ?> after) {
        return keysThatDiffer(before, after).stream()
                .map(name -> kind + " " + name
                        + (!before.containsKey(name) ? " added" : after.containsKey(name) ? " changed" : " removed"))
                .toList();
    }

    /** The API keys and their scopes, for each tenant that both catalogs have. */
    private static Map<String, Map<String, Set<ApiScope>>> keysOf(Catalog catalog, Catalog other) {
        return catalog.callersByKeyDigest().entrySet().stream()
                .filter(key -> other.tenant(key.getValue().tenant().name()).isPresent())
                .collect(groupingBy(
                        key -> key.getValue().tenant().name(),
                        toMap(Map.Entry::getKey, key -> key.getValue().scopes())));
    }

    private static Map<String, Operator> byName(Operators operators) {
        return operators.all().stream().collect(toMap(Operator::user, operator -> operator));
    }
}

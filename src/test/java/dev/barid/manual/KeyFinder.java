package dev.barid.manual;

import dev.barid.infra.input.Fault;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Finds the keys of a kind of file by asking its reader, which answers an unknown key with those that it knows there.
 *
 * @param reader gives the faults of a file with this content
 */
record KeyFinder(Function<Map<String, Object>, List<Fault>> reader) {
    private static final String PROBE = "no_such_key";
    private static final String KNOWN = "is unknown; known here: ";
    private static final Pattern KEY = Pattern.compile("[^, ]+");

    /** Passes wherever the user chooses the name: as a tenant, a parameter or a locale. */
    private static final String ANY_NAME = "en";

    private static final String ITEM = "[]";

    record KeyPath(List<String> path) {
        String name() {
            return path.get(path.size() - 1);
        }

        @Override
        public String toString() {
            return String.join(
                    ".",
                    path.stream()
                            .map(step -> step.equals(ANY_NAME) ? "*" : step)
                            .toList());
        }
    }

    List<KeyPath> all() {
        return under(List.of());
    }

    /** A key holds further keys itself, in the items of a list, or under names of the user's. */
    private List<KeyPath> under(List<String> path) {
        var keys = new ArrayList<KeyPath>();
        for (List<String> place : List.of(path, append(path, ITEM), append(path, ANY_NAME))) {
            for (String name : knownAt(place)) {
                keys.add(new KeyPath(append(place, name)));
                keys.addAll(under(append(place, name)));
            }
        }
        return keys;
    }

    private List<String> knownAt(List<String> place) {
        if (place.indexOf(ITEM) == 0) {
            return List.of();
        }
        return reader.apply(probeAt(place)).stream()
                .filter(fault -> fault.field().endsWith(PROBE) && fault.reason().startsWith(KNOWN))
                .flatMap(fault ->
                        KEY.matcher(fault.reason().substring(KNOWN.length())).results())
                .map(match -> match.group())
                .toList();
    }

    private static Map<String, Object> probeAt(List<String> place) {
        if (place.isEmpty()) {
            return Map.of(PROBE, "x");
        }
        List<String> rest = place.subList(1, place.size());
        return Map.of(
                place.get(0), rest.indexOf(ITEM) == 0 ? List.of(probeAt(rest.subList(1, rest.size()))) : probeAt(rest));
    }

    private static List<String> append(List<String> path, String step) {
        return Stream.concat(path.stream(), Stream.of(step)).toList();
    }
}

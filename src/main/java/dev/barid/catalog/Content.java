package dev.barid.catalog;

import java.util.Map;
import java.util.Optional;

/** A rendered message. */
public record Content(Map<Part, String> parts) {
    public Optional<String> find(Part part) {
        return Optional.ofNullable(parts.get(part));
    }

    public String get(Part part) {
        return find(part).orElseThrow();
    }

    @Override
    public String toString() {
        return "Content" + parts.keySet();
    }
}

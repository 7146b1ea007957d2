package dev.barid.console.attention;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.barid.console.Words;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.web.util.UriComponentsBuilder;

/** Work that waits for an operator for one reason. */
record Group(String reason, String label, String sentence, long total, List<Line> lines) {
    /** The part of a group that one tenant has in one lane. */
    record Line(String reason, String sentence, String lane, String tenant, long count) {
        String query() {
            return UriComponentsBuilder.newInstance()
                    .queryParam("reason", reason)
                    .queryParam("lane", lane)
                    .queryParam("tenant", tenant)
                    .toUriString();
        }
    }

    /** The largest first. */
    static List<Group> of(Stream<Line> lines) {
        return lines.collect(groupingBy(Line::reason, TreeMap::new, toList())).values().stream()
                .map(alike -> new Group(
                        alike.get(0).reason(),
                        Words.label(alike.get(0).reason()),
                        alike.get(0).sentence(),
                        alike.stream().mapToLong(Line::count).sum(),
                        alike.stream()
                                .sorted(comparingLong(Line::count)
                                        .reversed()
                                        .thenComparing(Line::lane)
                                        .thenComparing(Line::tenant))
                                .toList()))
                .sorted(comparingLong(Group::total).reversed())
                .toList();
    }
}

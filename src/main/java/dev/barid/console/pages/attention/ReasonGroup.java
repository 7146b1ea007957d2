package dev.barid.console.pages.attention;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.barid.console.view.Formats;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.web.util.UriComponentsBuilder;

/** Work that waits for an operator for one reason. */
record ReasonGroup(String reason, String label, String sentence, long total, List<Line> lines) {
    /**
     * The part of a group that one tenant has in one lane.
     *
     * @param ids the ids that were counted, separated by commas, so that a button acts on no others
     */
    record Line(String reason, String sentence, String lane, String tenant, long count, String ids) {

        Line(String reason, String sentence, String lane, String tenant, long count) {
            this(reason, sentence, lane, tenant, count, "");
        }

        String query() {
            return UriComponentsBuilder.newInstance()
                    .queryParam("reason", reason)
                    .queryParam("lane", lane)
                    .queryParam("tenant", tenant)
                    .toUriString();
        }
    }

    String ids() {
        return lines.stream().map(Line::ids).collect(joining(","));
    }

    /** Groups the lines by reason, the largest group first. */
    static List<ReasonGroup> of(Stream<Line> lines) {
        return lines.collect(groupingBy(Line::reason, TreeMap::new, toList())).values().stream()
                .map(alike -> new ReasonGroup(
                        alike.get(0).reason(),
                        Formats.label(alike.get(0).reason()),
                        alike.get(0).sentence(),
                        alike.stream().mapToLong(Line::count).sum(),
                        alike.stream()
                                .sorted(comparingLong(Line::count)
                                        .reversed()
                                        .thenComparing(Line::lane)
                                        .thenComparing(Line::tenant))
                                .toList()))
                .sorted(comparingLong(ReasonGroup::total).reversed())
                .toList();
    }
}

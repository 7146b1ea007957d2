package dev.barid.console.pages.attention;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.barid.console.view.Formats;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.springframework.web.util.UriComponentsBuilder;

/** Work that waits for an operator for one reason. */
record ReasonGroup(String reason, List<Line> lines) {
    private static final Comparator<Line> LARGEST_FIRST =
            comparingLong(Line::count).reversed().thenComparing(Line::lane).thenComparing(Line::tenant);

    /**
     * The part of a group that one tenant has in one lane.
     *
     * @param ids the dead letters that were counted, separated by commas, so that a button acts on no others
     */
    record Line(String reason, String sentence, String lane, String tenant, long count, long expired, String ids) {
        long replayable() {
            return count - expired;
        }

        String channel() {
            return StringUtils.substringBefore(lane, '.');
        }

        String trafficClass() {
            return StringUtils.substringAfter(lane, '.');
        }

        String query() {
            return UriComponentsBuilder.newInstance()
                    .queryParam("reason", reason)
                    .queryParam("lane", lane)
                    .queryParam("tenant", tenant)
                    .toUriString();
        }
    }

    String label() {
        return Formats.label(reason);
    }

    String sentence() {
        return lines.get(0).sentence();
    }

    long replayable() {
        return lines.stream().mapToLong(Line::replayable).sum();
    }

    long total() {
        return lines.stream().mapToLong(Line::count).sum();
    }

    String ids() {
        return lines.stream().map(Line::ids).collect(joining(","));
    }

    /** Groups the lines by reason, the largest group first. */
    static List<ReasonGroup> of(Stream<Line> lines) {
        return lines.sorted(LARGEST_FIRST).collect(groupingBy(Line::reason, TreeMap::new, toList())).entrySet().stream()
                .map(group -> new ReasonGroup(group.getKey(), group.getValue()))
                .sorted(comparingLong(ReasonGroup::total).reversed())
                .toList();
    }
}

package dev.barid.testing;

import dev.barid.infra.db.Sharding;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells from its text whether a statement on a sharded table has a form that Citus refuses. */
public final class ShardRules {
    private static final String SHARDED = Sharding.RELATIONS;

    private static final Pattern RELATION = Pattern.compile("\\b(?:FROM|JOIN|INTO|UPDATE|USING)\\s+(\\w+)");
    private static final Pattern LOCK = Pattern.compile("FOR (NO KEY UPDATE|UPDATE|KEY SHARE|SHARE)");
    private static final Pattern ONE_INBOX = Pattern.compile("FROM inbox WHERE owner = \\?");
    private static final Pattern VOLATILE =
            Pattern.compile("(?s)\\b(UPDATE|DELETE)\\b.*\\b(clock_timestamp|random|gen_random_uuid|nextval)\\(");
    private static final Pattern FOR_EACH_ELEMENT =
            Pattern.compile("(?s)FROM unnest\\(.*\\(\\s*SELECT\\b.*\\bFROM " + SHARDED + "\\b");

    private final Set<String> local;

    /** @param relations all tables and views of the schema */
    public ShardRules(Set<String> relations) {
        this.local = Set.copyOf(
                relations.stream().filter(name -> !name.matches(SHARDED)).toList());
    }

    private static Stream<String> relationsOf(String sql) {
        return RELATION.matcher(sql).results().map(match -> match.group(1));
    }

    public List<String> brokenBy(String sql) {
        var broken = new ArrayList<String>();
        if (!Sharding.isNamedIn(sql)) {
            return broken;
        }
        if (LOCK.matcher(sql).find() && !ONE_INBOX.matcher(sql).find()) {
            broken.add("locks rows on several shards");
        }
        if (sql.contains("ctid")) {
            broken.add("uses ctid");
        }
        if (VOLATILE.matcher(sql).find()) {
            broken.add("changes rows with a volatile function");
        }
        if (FOR_EACH_ELEMENT.matcher(sql).find()) {
            broken.add("runs a subquery for each element of an array");
        }
        // Citus takes some joins with a local table, but may copy either table whole for them.
        String read = sql.replaceFirst("^\\s*INSERT INTO \\w+", "");
        if (Sharding.isNamedIn(read) && relationsOf(read).anyMatch(local::contains)) {
            broken.add("joins a table of the coordinator");
        }
        return broken;
    }
}

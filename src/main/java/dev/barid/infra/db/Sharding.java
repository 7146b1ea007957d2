package dev.barid.infra.db;

import static java.util.stream.Collectors.joining;

import dev.barid.infra.StartupException;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.jdbc.CannotGetJdbcConnectionException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.SingleConnectionDataSource;

/** Distributes the tables that grow with traffic, in a database that has the extension Citus. */
public final class Sharding {
    /** Tables whose keys have one type are placed alike, so that the rows of one key lie on one worker. */
    public record Table(String name, String key, String placedWith) {}

    public static final List<Table> TABLES = List.of(
            new Table("delivery", "id", "default"),
            new Table("delivery_v10", "id", "delivery"),
            new Table("delivery_state", "id", "delivery"),
            new Table("attempt", "delivery_id", "delivery"),
            new Table("delivery_event", "delivery_id", "delivery"),
            new Table("past_notification", "id", "delivery"),
            new Table("past_range", "notification_id", "delivery"),
            new Table("timeline", "parcel_id", "delivery"),
            new Table("past_request", "request_id", "default"),
            new Table("inbox", "owner", "past_request"),
            new Table("inbox_message", "owner", "past_request"));

    /** Matches those tables, their partitions and the views of them. */
    public static final String RELATIONS = Stream.concat(
                    TABLES.stream().map(Table::name),
                    Stream.of("first_outcome", "delivery_history", "any_attempt", "delivery_key"))
            .collect(joining("|", "(?:", ")(?:_old|_\\d{8})?"));

    private static final Pattern USE = Pattern.compile("(?:FROM|JOIN|INTO|UPDATE|USING)\\s+" + RELATIONS + "\\b");

    private static final List<String> FUNCTIONS = List.of("hashes_of(text[])", "await_prepared()");

    private static final Logger LOG = LoggerFactory.getLogger(Sharding.class);

    private final JdbcClient jdbc;

    Sharding(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** Whether a statement reads or writes a sharded table. */
    public static boolean isNamedIn(String sql) {
        return USE.matcher(sql).find();
    }

    /** A new installation is distributed at once. One with history is left as it is, as copying that can take hours. */
    static void distributeIfEmpty(DataSource database) {
        alone(database, sharding -> {
            List<Table> left = sharding.hasCitus() ? sharding.undistributed() : List.of();
            if (left.isEmpty()) {
                return;
            }
            if (left.stream().noneMatch(sharding::hasRows) && !sharding.isInUse()) {
                sharding.distribute(left, table -> {});
            } else if (left.size() < TABLES.size()) {
                throw new StartupException("Only some of the tables are distributed. Run `barid shard` to finish.");
            } else {
                LOG.warn(
                        "The database has Citus, but history is not distributed. Stop every node and run `barid shard`.");
            }
        });
    }

    /** Copies each table to the workers and empties it on the coordinator. After a failure it goes on where it stopped. */
    static void distributeAll(DataSource database, Runnable migrate, Consumer<Table> onDone) {
        alone(database, sharding -> {
            if (!sharding.hasCitus()) {
                throw new StartupException(
                        "The database lacks the extension. Run CREATE EXTENSION citus on the coordinator and on each"
                                + " worker, and add the workers.");
            }
            if (sharding.isInUse()) {
                throw new StartupException("A hub is connected to this database. Stop every node first.");
            }
            migrate.run();
            sharding.distribute(sharding.undistributed(), onDone);
        });
    }

    /** The lock ends with the connection, and keeps nodes that start together apart. */
    private static void alone(DataSource database, Consumer<Sharding> work) {
        try (Connection connection = database.getConnection()) {
            var jdbc = JdbcClient.create(new SingleConnectionDataSource(connection, true));
            jdbc.sql("SELECT pg_advisory_lock(hashtext('barid sharding'))")
                    .query()
                    .listOfRows();
            work.accept(new Sharding(jdbc));
        } catch (SQLException e) {
            throw new CannotGetJdbcConnectionException("The database cannot be reached", e);
        }
    }

    boolean isDistributed() {
        return hasCitus() && undistributed().isEmpty();
    }

    private boolean hasCitus() {
        return exists("pg_extension WHERE extname = 'citus'");
    }

    /** A running node would go on treating the tables as local. */
    private boolean isInUse() {
        return exists("pg_stat_activity WHERE datname = current_database() AND application_name LIKE 'barid-%'");
    }

    private boolean hasRows(Table table) {
        return exists(table.name());
    }

    private boolean exists(String tableAndCondition) {
        return jdbc.sql("SELECT EXISTS (SELECT FROM " + tableAndCondition + ")")
                .query(Boolean.class)
                .single();
    }

    private List<Table> undistributed() {
        Set<String> done = jdbc.sql("SELECT logicalrelid::text AS name FROM pg_dist_partition WHERE partmethod = 'h'")
                .query(Row.mapper(row -> row.text("name")))
                .set();
        return TABLES.stream()
                .filter(Predicate.not(table -> done.contains(table.name())))
                .toList();
    }

    /** Each table is one statement, and so one transaction. */
    private void distribute(List<Table> tables, Consumer<Table> onDone) {
        for (String function : FUNCTIONS) {
            jdbc.sql("SELECT create_distributed_function(?::regprocedure)")
                    .param(function)
                    .query()
                    .listOfRows();
        }
        for (Table table : tables) {
            jdbc.sql("""
                            SELECT create_distributed_table(:name::regclass, :key, colocate_with => :placedWith),
                                   truncate_local_data_after_distributing_table(:name::regclass)
                            """).paramSource(table).query().listOfRows();
            onDone.accept(table);
        }
    }
}

package dev.barid.monitoring;

import dev.barid.infra.db.Row;
import dev.barid.infra.db.SqlArrays;
import dev.barid.ratelimit.NodeHeartbeats;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Tells every node which routes do not run on the others. */
@Component
public class StoppedRouteStore {
    private final RoutesHealth routes;
    private final NodeHeartbeats heartbeats;
    private final JdbcClient jdbc;

    StoppedRouteStore(RoutesHealth routes, NodeHeartbeats heartbeats, JdbcClient jdbc) {
        this.routes = routes;
        this.heartbeats = heartbeats;
        this.jdbc = jdbc;
    }

    public void reportOwn() {
        jdbc.sql(
                        "UPDATE node SET stopped_routes = :routes::text[] WHERE id = :self AND stopped_routes <> :routes::text[]")
                .param("routes", SqlArrays.texts(routes.stopped()))
                .param("self", heartbeats.id())
                .update();
    }

    /** On how many live nodes each route is stopped, by its id. */
    public Map<String, Integer> nodesByRoute() {
        var nodes = new TreeMap<String, Integer>();
        List<String> elsewhere = jdbc.sql(
                        "SELECT unnest(stopped_routes) AS route FROM node WHERE id <> ? AND seen_at > ?")
                .params(heartbeats.id(), Row.timestamp(heartbeats.liveSince()))
                .query(Row.mapper(row -> row.text("route")))
                .list();
        Stream.concat(routes.stopped().stream(), elsewhere.stream())
                .forEach(route -> nodes.merge(route, 1, Integer::sum));
        return nodes;
    }

    public int liveNodes() {
        return heartbeats.count(any -> true);
    }
}

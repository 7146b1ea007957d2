package dev.barid.infra.db;

import static java.util.Objects.requireNonNull;

import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiFunction;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.jdbc.core.namedparam.NamedParameterJdbcOperations;
import org.springframework.jdbc.core.simple.JdbcClient;

/** A query that has not run yet, so that its caller can send it together with a query of another store. */
public record Query<T>(String sql, Map<String, Object> params, ResultSetExtractor<T> reader) {
    public T run(JdbcClient jdbc) {
        return jdbc.sql(sql).params(params).query(reader);
    }

    /** Runs both queries in one round trip. Their parameters must have different names. */
    public <U, R> R runWith(Query<U> next, NamedParameterJdbcOperations jdbc, BiFunction<T, U, R> combine) {
        var both = new HashMap<>(params);
        both.putAll(next.params);
        if (both.size() != params.size() + next.params.size()) {
            throw new IllegalArgumentException("Two queries share the name of a parameter");
        }
        return requireNonNull(jdbc.execute(sql + ";" + next.sql, both, statement -> {
            statement.execute();
            T first = read(statement);
            statement.getMoreResults();
            return combine.apply(first, next.read(statement));
        }));
    }

    private T read(PreparedStatement statement) throws SQLException {
        try (ResultSet result = statement.getResultSet()) {
            return reader.extractData(result);
        }
    }
}

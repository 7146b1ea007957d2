package dev.barid.queue.dispatch;

import dev.barid.queue.Lane;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

@Component
class DispatchStore {
    private final JdbcClient jdbc;

    DispatchStore(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    /** One dispatcher a lane, until the transaction ends. That is not flushed: a lost release is simply made again. */
    void lock(Lane lane) {
        jdbc.sql("SELECT pg_advisory_xact_lock(hashtext('barid lane'), hashtext(?)) FROM commit_unflushed()")
                .param(lane.toString())
                .query()
                .listOfRows();
    }

    long nextNumber() {
        return jdbc.sql("SELECT nextval('release_number')").query(Long.class).single();
    }
}

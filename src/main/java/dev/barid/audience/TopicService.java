package dev.barid.audience;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.barid.infra.db.Database;
import dev.barid.infra.db.Pool;
import dev.barid.infra.input.NamePage;
import dev.barid.infra.input.Parsers;
import dev.barid.recipient.UserKey;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.springframework.stereotype.Component;

/** Subscribes users to topics, and lists them. */
@Component
public class TopicService {
    /** Reads a topic's name. It has no character that a URL's path would have to encode. */
    public static final Function<String, String> NAME = Parsers.matching(
            Pattern.compile("[A-Za-z0-9][\\w.:@=+-]{0,199}"),
            "a name of up to 200 letters, digits and . _ - : @ = +, that starts with a letter or a digit");

    public record Subscription(String topic, String userId) {}

    private final TopicStore store;
    private final Database database;

    TopicService(TopicStore store, Database database) {
        this.store = store;
        this.database = database;
    }

    /** Returns how many were not subscribed before. */
    @CanIgnoreReturnValue
    public int subscribe(String tenant, String topic, List<String> userIds) {
        return database.using(Pool.INTAKE, () -> store.subscribe(tenant, topic, userIds));
    }

    public void unsubscribe(UserKey user, String topic) {
        database.run(Pool.INTAKE, () -> store.unsubscribe(user, topic));
    }

    public NamePage<Subscription> subscribers(String tenant, String topic, NamePage.Request page) {
        List<TopicStore.Subscriber> rows = database.using(
                Pool.INTAKE, () -> store.subscribers(tenant, topic, page.after(), page.rowsToRead(), false));
        return page.pageOf(
                rows.stream().map(row -> new Subscription(topic, row.userId())).toList(), Subscription::userId);
    }

    public NamePage<Subscription> topicsOf(UserKey user, NamePage.Request page) {
        List<String> topics = database.using(Pool.INTAKE, () -> store.topicsOf(user, page.after(), page.rowsToRead()));
        return page.pageOf(
                topics.stream()
                        .map(topic -> new Subscription(topic, user.userId()))
                        .toList(),
                Subscription::topic);
    }
}

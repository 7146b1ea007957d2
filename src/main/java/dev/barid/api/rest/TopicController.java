package dev.barid.api.rest;

import dev.barid.api.web.Reply;
import dev.barid.audience.TopicService;
import dev.barid.catalog.ApiScope;
import dev.barid.infra.input.NamePage;
import dev.barid.infra.input.Parsers;
import dev.barid.recipient.UserKey;
import java.util.List;
import java.util.Map;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;

/** Who subscribes to which topic. Every call needs the scope {@code users}. */
@Controller
class TopicController {
    private static final int MAX_USERS = 10_000;

    private final TopicService topics;

    TopicController(TopicService topics) {
        this.topics = topics;
    }

    @PutMapping("/v1/topics/{topic}/subscribers/{user_id}")
    Reply subscribe(ApiRequest request) {
        UserKey user = subscriberOf(request);
        String topic = topicOf(request);
        topics.subscribe(user.tenant(), topic, List.of(user.userId()));
        return Reply.ok(new TopicService.Subscription(topic, user.userId()));
    }

    @DeleteMapping("/v1/topics/{topic}/subscribers/{user_id}")
    Reply unsubscribe(ApiRequest request) {
        topics.unsubscribe(subscriberOf(request), topicOf(request));
        return Reply.NO_CONTENT;
    }

    @PostMapping("/v1/topics/{topic}/subscribers")
    Reply subscribeMany(ApiRequest request) {
        String tenant = request.tenant(ApiScope.USERS).name();
        List<String> userIds = request.readJson(fields ->
                fields.at("user_ids").required().upTo(MAX_USERS, "user ids").list(Parsers::externalId));
        return Reply.ok(Map.of("added", topics.subscribe(tenant, topicOf(request), userIds)));
    }

    @GetMapping("/v1/topics/{topic}/subscribers")
    Reply subscribers(ApiRequest request) {
        return Reply.ok(topics.subscribers(
                request.tenant(ApiScope.USERS).name(), topicOf(request), request.readQuery(NamePage.Request::read)));
    }

    @GetMapping("/v1/users/{id}/topics")
    Reply topicsOfUser(ApiRequest request) {
        return Reply.ok(topics.topicsOf(request.user(), request.readQuery(NamePage.Request::read)));
    }

    private static String topicOf(ApiRequest request) {
        return request.readPath("topic", "topic", TopicService.NAME);
    }

    private static UserKey subscriberOf(ApiRequest request) {
        return new UserKey(
                request.tenant(ApiScope.USERS).name(), request.readPath("user_id", "user_id", Parsers::externalId));
    }
}

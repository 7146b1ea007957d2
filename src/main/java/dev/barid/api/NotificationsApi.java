package dev.barid.api;

import dev.barid.catalog.Scope;
import dev.barid.catalog.Tenant;
import dev.barid.notification.delivery.DeliveryState;
import dev.barid.notification.intake.Intake;
import dev.barid.notification.status.Statuses;
import dev.barid.platform.input.Page;
import dev.barid.platform.input.Problem;
import dev.barid.platform.input.Values;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiFunction;
import org.springframework.stereotype.Component;

/** The calls under {@code /v1} that send notifications and follow them. */
@Component
public class NotificationsApi {
    private record DeliveriesQuery(Set<DeliveryState> states, Page.Request page) {}

    private final Intake intake;
    private final Statuses statuses;

    NotificationsApi(Intake intake, Statuses statuses) {
        this.intake = intake;
        this.statuses = statuses;
    }

    public Reply accept(ApiRequest request) {
        return Reply.json(202, intake.accept(request.caller(), request.json()));
    }

    public Reply notification(ApiRequest request) {
        return read(request, "notification", statuses::notification);
    }

    public Reply deliveries(ApiRequest request) {
        DeliveriesQuery query = Problem.unlessValid(
                request.query(),
                fields -> new DeliveriesQuery(
                        fields.at("state")
                                .optional(Values.oneOf(DeliveryState.class))
                                .map(EnumSet::of)
                                .orElse(EnumSet.allOf(DeliveryState.class)),
                        Page.Request.read(fields)));
        return read(
                request, "notification", (tenant, id) -> statuses.deliveries(tenant, id, query.states(), query.page()));
    }

    public Reply delivery(ApiRequest request) {
        return read(request, "delivery", statuses::delivery);
    }

    private static Reply read(ApiRequest request, String thing, BiFunction<Tenant, UUID, Optional<?>> find) {
        request.caller().require(Scope.READ);
        return Reply.json(
                200,
                request.id()
                        .flatMap(id -> find.apply(request.caller().tenant(), id))
                        .orElseThrow(() -> Problem.notFound(thing)));
    }
}

package dev.barid.api.rest;

import dev.barid.api.web.Reply;
import dev.barid.catalog.ApiScope;
import dev.barid.catalog.Tenant;
import dev.barid.infra.input.Problem;
import dev.barid.recipient.Contact;
import dev.barid.recipient.UserKey;
import dev.barid.recipient.erasure.ErasureStore;
import dev.barid.retention.erasure.ErasureIntake;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;

/** Starts the erasure of a user or an address, and shows how far it has come. */
@Controller
class ErasureController {
    private final ErasureIntake erasures;

    ErasureController(ErasureIntake erasures) {
        this.erasures = erasures;
    }

    @DeleteMapping("/v1/users/{id}")
    Reply eraseUser(ApiRequest request) {
        UserKey user = request.user();
        ErasureStore.View erasure = erasures.accept(user.tenant(), Contact.ofUser(user.userId()));
        return withLocationOf(erasure, Reply.NO_CONTENT);
    }

    @PostMapping("/v1/erasures")
    Reply accept(ApiRequest request) {
        Tenant tenant = request.tenant(ApiScope.USERS);
        Contact named = request.readJson(fields -> Contact.readIdentity(fields, tenant));
        ErasureStore.View erasure = erasures.accept(tenant.name(), named);
        return withLocationOf(erasure, Reply.json(202, erasure));
    }

    @GetMapping("/v1/erasures/{id}")
    Reply show(ApiRequest request) {
        String tenant = request.tenant(ApiScope.USERS).name();
        return Reply.ok(erasures.find(tenant, request.idOf("erasure")).orElseThrow(() -> Problem.notFound("erasure")));
    }

    private static Reply withLocationOf(ErasureStore.View erasure, Reply reply) {
        return reply.withHeader("Location", "/v1/erasures/" + erasure.erasureId());
    }
}

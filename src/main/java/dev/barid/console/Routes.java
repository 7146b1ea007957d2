package dev.barid.console;

import dev.barid.api.Operators;
import dev.barid.platform.alert.RequestFailures;
import dev.barid.platform.audit.OperatorActions;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** Where a {@link Section} names its pages and forms, by their paths under {@code /console}. */
public final class Routes {
    static final String ROOT = "/console";

    /** A {@link Problem} that it throws is shown as a page. */
    public interface Handler {
        ServerResponse answer(Visit visit);
    }

    private final RouterFunctions.Builder router;
    private final Pages pages;
    private final Operators operators;
    private final OperatorActions actions;
    private final RequestFailures failures;

    Routes(
            RouterFunctions.Builder router,
            Pages pages,
            Operators operators,
            OperatorActions actions,
            RequestFailures failures) {
        this.router = router;
        this.pages = pages;
        this.operators = operators;
        this.actions = actions;
        this.failures = failures;
    }

    public void get(String path, Handler handler) {
        router.GET(ROOT + path, handling(handler));
    }

    public void post(String path, Handler handler) {
        router.POST(ROOT + path, handling(handler));
    }

    HandlerFunction<ServerResponse> handling(Handler handler) {
        return request -> request.principal()
                .flatMap(principal -> operators.named(principal.getName()))
                .map(operator -> answer(handler, new Visit(request, operator, pages, actions)))
                .orElseGet(() -> Pages.redirect(ROOT + "/login"));
    }

    private ServerResponse answer(Handler handler, Visit visit) {
        try {
            return handler.answer(visit);
        } catch (RuntimeException e) {
            return visit.refusal(failures.explain("The console", e));
        }
    }
}

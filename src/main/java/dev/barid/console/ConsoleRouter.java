package dev.barid.console;

import dev.barid.api.auth.Operators;
import dev.barid.infra.alert.ProblemMapper;
import dev.barid.infra.audit.AuditLog;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** Where a {@link ConsolePage} names its pages and forms, by their paths under {@code /console}. */
public final class ConsoleRouter {
    static final String ROOT = "/console";

    /** A {@link Problem} that it throws is shown as a page. */
    public interface Handler {
        ServerResponse answer(ConsoleRequest visit);
    }

    private final RouterFunctions.Builder router;
    private final PageRenderer renderer;
    private final Operators operators;
    private final AuditLog actions;
    private final ProblemMapper failures;

    ConsoleRouter(
            RouterFunctions.Builder router,
            PageRenderer renderer,
            Operators operators,
            AuditLog actions,
            ProblemMapper failures) {
        this.router = router;
        this.renderer = renderer;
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
                .map(operator -> answer(handler, new ConsoleRequest(request, operator, renderer, actions)))
                .orElseGet(() -> PageRenderer.redirect(ROOT + "/login"));
    }

    private ServerResponse answer(Handler handler, ConsoleRequest visit) {
        try {
            return handler.answer(visit);
        } catch (RuntimeException e) {
            return visit.errorPage(failures.toProblem("The console", e));
        }
    }
}

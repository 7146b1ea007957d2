package dev.barid.console;

import dev.barid.api.auth.Operators;
import dev.barid.console.view.ReaderZone;
import dev.barid.infra.alert.ProblemMapper;
import dev.barid.infra.audit.AuditLog;
import org.springframework.web.servlet.function.HandlerFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerResponse;

/** Registers the handlers of a {@link ConsolePage}, by their paths under {@code /console}. */
public final class ConsoleRouter {
    static final String ROOT = "/console";

    /** A {@link Problem} that a handler throws is shown as an error page. */
    public interface Handler {
        ServerResponse handle(ConsoleRequest request);
    }

    private final RouterFunctions.Builder router;
    private final Operators operators;
    private final AuditLog auditLog;
    private final ProblemMapper problems;

    ConsoleRouter(RouterFunctions.Builder router, Operators operators, AuditLog auditLog, ProblemMapper problems) {

        this.router = router;
        this.operators = operators;
        this.auditLog = auditLog;
        this.problems = problems;
    }

    public void get(String path, Handler handler) {
        router.GET(ROOT + path, requiringLogin(handler));
    }

    public void post(String path, Handler handler) {
        router.POST(ROOT + path, requiringLogin(handler));
    }

    HandlerFunction<ServerResponse> requiringLogin(Handler handler) {
        return request -> request.principal()
                .flatMap(operators::of)
                .map(operator -> handleOrShowError(handler, new ConsoleRequest(request, operator, auditLog)))
                .orElseGet(() -> PageRenderer.redirect(ROOT + "/login"));
    }

    private ServerResponse handleOrShowError(Handler handler, ConsoleRequest request) {
        ReaderZone.takeFrom(request.http());
        try {
            return handler.handle(request);
        } catch (RuntimeException e) {
            return request.errorPage(problems.toProblem("The console", e));
        }
    }
}

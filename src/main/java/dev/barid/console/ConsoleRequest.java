package dev.barid.console;

import static java.util.Objects.requireNonNull;

import dev.barid.api.auth.Operator;
import dev.barid.api.web.Uploads;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import jakarta.servlet.http.HttpSession;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;
import org.springframework.security.web.csrf.CsrfToken;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;
import tools.jackson.databind.node.ObjectNode;

/** One request of an operator who is logged in, and the ways to answer it. */
public final class ConsoleRequest {
    private static final String NOTICE = ConsoleRequest.class.getName() + ".notice";

    private final ServerRequest request;
    private final Operator operator;
    private final PageRenderer renderer;
    private final AuditLog actions;

    ConsoleRequest(ServerRequest request, Operator operator, PageRenderer renderer, AuditLog actions) {
        this.request = request;
        this.operator = operator;
        this.renderer = renderer;
        this.actions = actions;
    }

    public Operator operator() {
        return operator;
    }

    public String pathVariable(String name) {
        return request.pathVariable(name);
    }

    /** @throws Problem unless the id in the path could be one of ours */
    public UUID pathId(String thing) {
        return Ids.parse(pathVariable("id")).orElseThrow(() -> Problem.notFound(thing));
    }

    /** Of the form or the query. One that was left blank is absent. */
    public Optional<String> field(String name) {
        return request.param(name).filter(value -> !value.isBlank());
    }

    /** @throws Problem if the parser refuses it */
    public <T> Optional<T> field(String name, Function<String, T> parser) {
        return Problem.readOrThrow(fields(name), fields -> fields.at(name).optional(parser));
    }

    /** Those that were filled in, as the API would be given them. */
    public ObjectNode fields(String... names) {
        ObjectNode fields = Json.MAPPER.createObjectNode();
        Stream.of(names).forEach(name -> field(name).ifPresent(value -> fields.put(name, value)));
        return fields;
    }

    /** The values of the boxes that were ticked. */
    public List<String> values(String name) {
        return request.params().getOrDefault(name, List.of());
    }

    /** For the list on a page that goes back in time. */
    public UUID before() {
        return field("before", Parsers::id).orElse(Ids.MAX);
    }

    /** For a file, which is read as it comes. */
    public InputStream body() throws IOException {
        return Uploads.bounded(request.servletRequest().getInputStream());
    }

    /** @param subject ids, names and counts, and never an address or a message */
    public void audit(String action, String subject) {
        actions.record(operator.user(), action, subject);
    }

    /** Goes on to a page, which shows the notice once. */
    public ServerResponse redirect(String path, String notice) {
        session().ifPresent(session -> session.setAttribute(NOTICE, notice));
        return redirect(path);
    }

    public ServerResponse redirect(String path) {
        return PageRenderer.redirect(ConsoleRouter.ROOT + path);
    }

    /** Beside the model, a template can use {@code admin}, {@code searches} and the partial {@code token}. */
    public ServerResponse page(Tab tab, String title, String template, Object model) {
        return renderer.framed(200, template, model, frame(tab, title));
    }

    ServerResponse errorPage(Problem problem) {
        return renderer.framed(
                problem.code().status(),
                "problem",
                Map.of(
                        "detail",
                        problem.faults().isEmpty() ? requireNonNull(problem.getMessage()) : "Please correct this:",
                        "faults",
                        problem.faults().stream()
                                .map(ConsoleRequest::asOnTheForm)
                                .toList()),
                frame(Tab.NONE, problem.code() == Problem.Code.NOT_FOUND ? "Not found" : "That did not work"));
    }

    private static Fault asOnTheForm(Fault fault) {
        return new Fault(fault.field().replaceFirst("^template_params\\.", ""), fault.reason());
    }

    private Map<String, Object> frame(Tab tab, String title) {
        return Map.of(
                "pageTitle",
                title,
                "navigation",
                tab.navigationOf(operator),
                "operatorName",
                operator.user(),
                "operatorRole",
                EnumNames.of(operator.role()),
                "admin",
                operator.role() == Operator.Role.ADMIN,
                "searches",
                operator.role() != Operator.Role.CAMPAIGNS,
                "notice",
                takeNotice(),
                // Making a token makes a session, which a script would leave behind at every call.
                "token",
                session().isPresent() ? tokenOf(request) : "");
    }

    /** A page that refreshes itself must not take the notice that is meant for the next one. */
    private String takeNotice() {
        HttpSession session = request.servletRequest().getSession(false);
        if (session != null
                && request.headers().firstHeader("X-Requested-With") == null
                && session.getAttribute(NOTICE) instanceof String notice) {
            session.removeAttribute(NOTICE);
            return notice;
        }
        return "";
    }

    private Optional<HttpSession> session() {
        return Optional.ofNullable(request.servletRequest().getSession(false));
    }

    static String tokenOf(ServerRequest request) {
        return ((CsrfToken) request.attribute(CsrfToken.class.getName()).orElseThrow()).getToken();
    }
}

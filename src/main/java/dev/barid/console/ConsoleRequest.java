package dev.barid.console;

import static java.util.Objects.requireNonNull;

import dev.barid.api.auth.Operator;
import dev.barid.infra.EnumNames;
import dev.barid.infra.Ids;
import dev.barid.infra.Json;
import dev.barid.infra.audit.AuditLog;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Field;
import dev.barid.infra.input.Parsers;
import dev.barid.infra.input.Problem;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpSession;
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

/** A request from an operator who is logged in, and the ways to answer it. */
public final class ConsoleRequest {
    private static final String NOTICE = ConsoleRequest.class.getName() + ".notice";

    private final ServerRequest request;
    private final Operator operator;
    private final AuditLog auditLog;

    ConsoleRequest(ServerRequest request, Operator operator, AuditLog auditLog) {
        this.request = request;
        this.operator = operator;
        this.auditLog = auditLog;
    }

    public Operator operator() {
        return operator;
    }

    /** The operator's name, for the audit log. */
    public String user() {
        return operator.user();
    }

    public String pathVariable(String name) {
        return request.pathVariable(name);
    }

    /** @throws Problem that there is no such {@code thing}, if the path's {@code id} is malformed */
    public UUID pathId(String thing) {
        return Ids.parse(pathVariable("id")).orElseThrow(() -> Problem.notFound(thing));
    }

    /** A field of the form or the query. A blank field is absent. */
    public Optional<String> field(String name) {
        return request.param(name).filter(value -> !value.isBlank());
    }

    /** @throws Problem if the parser rejects the field's value */
    public <T> Optional<T> field(String name, Function<String, T> parser) {
        return read(fields -> fields.at(name).optional(parser), name);
    }

    /** @throws Problem if the reader rejects any of the named fields */
    public <T> T read(Function<Field, T> reader, String... names) {
        return Problem.readOrThrow(fields(names), reader);
    }

    /** The named fields that are not blank, as a JSON object for services that also read the API's requests. */
    public ObjectNode fields(String... names) {
        ObjectNode fields = Json.MAPPER.createObjectNode();
        Stream.of(names).forEach(name -> field(name).ifPresent(value -> fields.put(name, value)));
        return fields;
    }

    /** All values of a repeated field, such as the checkboxes that were ticked. */
    public List<String> values(String name) {
        return request.params().getOrDefault(name, List.of());
    }

    /** The cursor of a list that shows the newest first. */
    public UUID before() {
        return field("before", Parsers::id).orElse(Ids.MAX);
    }

    public HttpServletRequest http() {
        return request.servletRequest();
    }

    /** @param subject ids, names and counts, and never an address or a message */
    public void audit(String action, String subject) {
        auditLog.record(user(), action, subject);
    }

    /** Redirects to a path under {@code /console}, whose page shows the notice once. */
    public ServerResponse redirect(String path, String notice) {
        session().ifPresent(session -> session.setAttribute(NOTICE, notice));
        return redirect(path);
    }

    public ServerResponse redirect(String path) {
        return PageRenderer.redirect(ConsoleRouter.ROOT + path);
    }

    /** Beside the model, a template can use {@code admin}, {@code maySearch} and the partial {@code token}. */
    public ServerResponse page(Tab tab, String title, String template, Object model) {
        return PageRenderer.framed(200, template, model, frame(tab, title));
    }

    ServerResponse errorPage(Problem problem) {
        List<Fault> faults =
                problem.faults().stream().map(ConsoleRequest::withFormFieldName).toList();
        String detail = faults.isEmpty() ? requireNonNull(problem.getMessage()) : "Please correct this:";
        String title = problem.code() == Problem.Code.NOT_FOUND ? "Not found" : "That did not work";
        var model = Map.of("detail", detail, "faults", faults);
        return PageRenderer.framed(problem.code().status(), "problem", model, frame(Tab.NONE, title));
    }

    private static Fault withFormFieldName(Fault fault) {
        return new Fault(fault.field().replaceFirst("^template_params\\.", ""), fault.reason());
    }

    private Map<String, Object> frame(Tab tab, String title) {
        // Reading a CSRF token creates a session, which a script would leave behind at every call.
        String token = session().isPresent() ? csrfToken(request) : "";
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
                "maySearch",
                operator.role() != Operator.Role.CAMPAIGNS,
                "notice",
                takeNotice(),
                "token",
                token);
    }

    /** A page that refreshes itself must not take the notice that is meant for the next page. */
    private String takeNotice() {
        HttpSession session = http().getSession(false);
        if (session != null
                && request.headers().firstHeader("X-Requested-With") == null
                && session.getAttribute(NOTICE) instanceof String notice) {
            session.removeAttribute(NOTICE);
            return notice;
        }
        return "";
    }

    private Optional<HttpSession> session() {
        return Optional.ofNullable(http().getSession(false));
    }

    static String csrfToken(ServerRequest request) {
        return ((CsrfToken) request.attribute(CsrfToken.class.getName()).orElseThrow()).getToken();
    }
}

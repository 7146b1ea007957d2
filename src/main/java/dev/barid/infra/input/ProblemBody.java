package dev.barid.infra.input;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.barid.infra.EnumNames;
import java.util.List;
import org.springframework.http.HttpStatus;

/** A {@link Problem} as the RFC 9457 JSON that callers get. */
public record ProblemBody(
        String type,
        String title,
        int status,
        String code,
        String detail,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Fault> errors) {
    public static ProblemBody of(Problem problem) {
        int status = problem.code().status();
        return new ProblemBody(
                "about:blank",
                HttpStatus.valueOf(status).getReasonPhrase(),
                status,
                EnumNames.of(problem.code()),
                requireNonNull(problem.getMessage()),
                problem.faults());
    }
}

package dev.barid.console.pages.campaigns;

import dev.barid.console.ConsoleRouter;
import dev.barid.infra.input.Fault;
import dev.barid.infra.input.Problem;

/** Puts what the API's readers refuse beside the campaign forms' fields, and in the forms' words. */
final class FormFaults {
    private static final String PARAMS = "template_params.";
    private static final String OWN_PARAMS = "recipients[0].params.";

    private FormFaults() {}

    static ConsoleRouter.Handler of(ConsoleRouter.Handler handler) {
        return request -> {
            try {
                return handler.handle(request);
            } catch (Problem problem) {
                throw problem.faults().isEmpty()
                        ? problem
                        : Problem.invalid(problem.faults().stream()
                                .map(FormFaults::reword)
                                .toList());
            }
        };
    }

    private static Fault reword(Fault fault) {
        String field = fault.field();
        String reason = fault.reason()
                .replace(
                        "is required, as the audience has no such column",
                        "is needed, as the recipients' file has no such column")
                .replace("is required", "is needed");
        if (field.startsWith(PARAMS)) {
            return new Fault(Draft.PARAM + field.substring(PARAMS.length()), reason);
        }
        if (field.startsWith(OWN_PARAMS)) {
            return new Fault("", "The file's value for " + field.substring(OWN_PARAMS.length()) + " " + reason);
        }
        return switch (field) {
            case "schedule_at", "schedule_local" -> new Fault("time", reason);
            case "expire_at" -> new Fault("time", "does not fit the time at which this campaign expires");
            case "audience_id" -> new Fault("audience", reason);
            case "template_params", "recipients[0].params" -> new Fault("", "With these values, " + reason);
            case "recipients[0].phone", "recipients[0].email", "recipients[0].user_id" ->
                new Fault(TestSends.FIELD, reason);
            default -> new Fault(field, reason);
        };
    }
}

package dev.barid.api.rest;

import dev.barid.api.web.ProblemReplies;
import dev.barid.api.web.Uploads;
import dev.barid.catalog.ApiScope;
import dev.barid.infra.input.Problem;
import dev.barid.ingress.file.drop.DroppedFile;
import dev.barid.ingress.file.drop.RefusedFileStore;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import org.springframework.http.MediaType;
import org.springframework.stereotype.Controller;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;

/** Gives a refused file back to its sender. It goes by Spring MVC, which can send a file without holding it in memory. */
@Controller
class RefusedFileController {
    private final RefusedFileStore files;
    private final ProblemReplies problems;

    RefusedFileController(RefusedFileStore files, ProblemReplies problems) {
        this.files = files;
        this.problems = problems;
    }

    @GetMapping(Uploads.IMPORTS + "refused/{id}")
    void download(@PathVariable("id") String id, HttpServletRequest http, HttpServletResponse response)
            throws IOException {
        UUID file;
        try {
            file = find(new ApiRequest(http, Map.of("id", id)));
        } catch (RuntimeException e) {
            problems.replyTo("A download", e).writeTo(response);
            return;
        }
        response.setContentType(MediaType.APPLICATION_OCTET_STREAM_VALUE);
        files.copyTo(file, response.getOutputStream());
    }

    private UUID find(ApiRequest request) {
        UUID id = request.idOf("refused file");
        DroppedFile.Kind kind =
                files.kindOf(request.caller().tenant().name(), id).orElseThrow(() -> Problem.notFound("refused file"));
        request.caller()
                .require(
                        switch (kind) {
                            case USERS, CONSENTS -> ApiScope.USERS;
                            case SHIPMENTS, BACKFILL -> ApiScope.SHIPMENTS;
                            case NOTIFICATIONS, CAMPAIGNS -> ApiScope.CAMPAIGNS;
                        });
        return id;
    }
}
